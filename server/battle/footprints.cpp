#include "server/battle/footprints.hpp"

#include <bit>
#include <limits>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/battle/footprints.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t find_overlaps(std::span<const Footprints::Block> blocks, const Box& box,
                          std::uint32_t* found) {
  const hn::CappedTag<double, Footprints::Block::lanes> tag;
  const auto min_x = hn::Set(tag, box.min_m.x);
  const auto max_x = hn::Set(tag, box.max_m.x);
  const auto min_z = hn::Set(tag, box.min_m.z);
  const auto max_z = hn::Set(tag, box.max_m.z);
  std::size_t count = 0;
  std::uint32_t first = 0;
  for (const Footprints::Block& block : blocks) {
    unsigned overlaps = 0;
    for (std::size_t i = 0; i < Footprints::Block::lanes; i += hn::Lanes(tag)) {
      const auto in_x =
          hn::And(hn::Load(tag, &block.min_x[i]) <= max_x, hn::Load(tag, &block.max_x[i]) >= min_x);
      const auto in_z =
          hn::And(hn::Load(tag, &block.min_z[i]) <= max_z, hn::Load(tag, &block.max_z[i]) >= min_z);
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(tag, hn::And(in_x, in_z), bits.data());
      overlaps |= unsigned{bits[0]} << i;
    }
    for (; overlaps != 0; overlaps &= overlaps - 1) {
      found[count++] = first + std::countr_zero(overlaps);
    }
    first += Footprints::Block::lanes;
  }
  return count;
}

}  // namespace
}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside {

HWY_EXPORT(find_overlaps);

void Footprints::clear() {
  blocks_.clear();
  found_.clear();
}

void Footprints::add(const Box& box) {
  const std::size_t lane = found_.size() % Block::lanes;
  // Spare lanes hold NaN, which overlaps nothing.
  if (lane == 0) blocks_.emplace_back().min_x.fill(std::numeric_limits<double>::quiet_NaN());
  Block& block = blocks_.back();
  block.min_x[lane] = box.min_m.x;
  block.max_x[lane] = box.max_m.x;
  block.min_z[lane] = box.min_m.z;
  block.max_z[lane] = box.max_m.z;
  found_.emplace_back();
}

std::span<const std::uint32_t> Footprints::overlapping(const Box& box) {
  return {found_.data(), HWY_DYNAMIC_DISPATCH(find_overlaps)(blocks_, box, found_.data())};
}

}  // namespace broadside
#endif
