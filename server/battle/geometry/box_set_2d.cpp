#include "server/battle/geometry/box_set_2d.hpp"

#include <limits>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/battle/geometry/box_set_2d.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/compress_store.hpp"

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t find_overlaps(std::span<const BoxSet2d::Block> blocks, std::span<const Box> boxes,
                          std::int32_t* found) {
  const hn::CappedTag<float, BoxSet2d::Block::lanes> tag;
  const hn::RebindToSigned<decltype(tag)> index_tag;
  constexpr std::int32_t stride_each = BoxSet2d::boxes_max;
  const auto stride = hn::Set(index_tag, static_cast<std::int32_t>(hn::Lanes(tag)) * stride_each);
  std::size_t count = 0;
  auto first_indices = hn::Iota(index_tag, 0) * hn::Set(index_tag, stride_each);
  for (const Box& box : boxes) {
    const auto min_x = hn::Set(tag, static_cast<float>(box.min_m.x));
    const auto max_x = hn::Set(tag, static_cast<float>(box.max_m.x));
    const auto min_z = hn::Set(tag, static_cast<float>(box.min_m.z));
    const auto max_z = hn::Set(tag, static_cast<float>(box.max_m.z));
    auto indices = first_indices;
    for (const BoxSet2d::Block& block : blocks) {
      for (std::size_t i = 0; i < BoxSet2d::Block::lanes; i += hn::Lanes(tag)) {
        const auto in_x = hn::And(hn::Load(tag, &block.min_x[i]) <= max_x,
                                  hn::Load(tag, &block.max_x[i]) >= min_x);
        const auto in_z = hn::And(hn::Load(tag, &block.min_z[i]) <= max_z,
                                  hn::Load(tag, &block.max_z[i]) >= min_z);
        const auto overlaps = hn::RebindMask(index_tag, hn::And(in_x, in_z));
        count += compress_store(index_tag, indices, overlaps, found + count);
        indices = indices + stride;
      }
    }
    first_indices = first_indices + hn::Set(index_tag, 1);
  }
  return count;
}

}  // namespace
}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside {

HWY_EXPORT(find_overlaps);

void BoxSet2d::clear() {
  blocks_.clear();
  count_ = 0;
}

void BoxSet2d::add(const Box& box) {
  const std::size_t lane = count_++ % Block::lanes;
  // Spare lanes hold NaN, which overlaps nothing.
  if (lane == 0) blocks_.emplace_back().min_x.fill(std::numeric_limits<float>::quiet_NaN());
  Block& block = blocks_.back();
  block.min_x[lane] = static_cast<float>(box.min_m.x);
  block.max_x[lane] = static_cast<float>(box.max_m.x);
  block.min_z[lane] = static_cast<float>(box.min_m.z);
  block.max_z[lane] = static_cast<float>(box.max_m.z);
}

std::span<const BoxSet2d::IndexPair> BoxSet2d::overlapping(std::span<const Box> boxes) {
  found_.resize(std::max(found_.size(), boxes.size() * count_ + Block::lanes));
  return {found_.data(), HWY_DYNAMIC_DISPATCH(find_overlaps)(blocks_, boxes, &found_[0].both)};
}

}  // namespace broadside
#endif
