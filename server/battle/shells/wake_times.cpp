#include "server/battle/shells/wake_times.hpp"

#include <algorithm>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/battle/shells/wake_times.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/compress_store.hpp"

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t list_due(std::span<const std::uint8_t> wake_times, std::uint8_t now,
                     std::uint32_t* due) {
  const hn::ScalableTag<std::uint32_t> tag;
  const hn::Rebind<std::uint8_t, decltype(tag)> byte_tag;
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(tag));
  std::size_t count = 0;
  std::uint32_t first = 0;
  for (auto indices = hn::Iota(tag, 0); first + lanes <= wake_times.size(); first += lanes) {
    const auto is_due =
        hn::PromoteTo(tag, hn::LoadU(byte_tag, &wake_times[first])) == hn::Set(tag, now);
    count += compress_store(tag, indices, is_due, due + count);
    indices = indices + hn::Set(tag, lanes);
  }
  for (; first < wake_times.size(); ++first) {
    if (wake_times[first] == now) due[count++] = first;
  }
  return count;
}

}  // namespace
}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside {

HWY_EXPORT(list_due);

std::span<const std::uint32_t> find_due(std::span<const std::uint8_t> wake_times, std::uint8_t now,
                                        std::vector<std::uint32_t>& storage) {
  storage.resize(std::max(storage.size(), wake_times.size()));
  return {storage.data(), HWY_DYNAMIC_DISPATCH(list_due)(wake_times, now, storage.data())};
}

}  // namespace broadside
#endif
