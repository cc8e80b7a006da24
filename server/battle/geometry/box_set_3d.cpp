#include "server/battle/geometry/box_set_3d.hpp"

#include <limits>
#include <span>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/battle/geometry/box_set_3d.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::uint64_t overlap_bits(std::span<const BoxSet3d::Block> blocks, const Box& box) {
  const hn::CappedTag<float, BoxSet3d::Block::lanes> tag;
  std::uint64_t bits = 0;
  std::size_t done = 0;
  for (const BoxSet3d::Block& block : blocks) {
    for (std::size_t i = 0; i < BoxSet3d::Block::lanes; i += hn::Lanes(tag)) {
      const auto along = [&](std::size_t axis, double min_m, double max_m) HWY_ATTR {
        return hn::And(
            hn::Load(tag, &block.min[axis][i]) <= hn::Set(tag, static_cast<float>(max_m)),
            hn::Load(tag, &block.max[axis][i]) >= hn::Set(tag, static_cast<float>(min_m)));
      };
      const auto overlaps =
          hn::And(hn::And(along(0, box.min_m.x, box.max_m.x), along(1, box.min_m.y, box.max_m.y)),
                  along(2, box.min_m.z, box.max_m.z));
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(tag, overlaps, bytes.data());
      // A load that is wider than the store before it would stall.
      bits |= std::uint64_t{bytes[0] | (hn::Lanes(tag) > 8 ? bytes[1] * 256U : 0)} << done;
      done += hn::Lanes(tag);
    }
  }
  return bits;
}

}  // namespace
}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside {

HWY_EXPORT(overlap_bits);

void BoxSet3d::add(const Box& box) {
  const std::size_t lane = count_++ % Block::lanes;
  // Spare lanes hold NaN, which overlaps nothing.
  if (lane == 0) blocks_.emplace_back().min[0].fill(std::numeric_limits<float>::quiet_NaN());
  constexpr std::array axes{&Vec3::x, &Vec3::y, &Vec3::z};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    blocks_.back().min[axis][lane] = static_cast<float>(box.min_m.*axes[axis]);
    blocks_.back().max[axis][lane] = static_cast<float>(box.max_m.*axes[axis]);
  }
}

std::uint64_t BoxSet3d::overlaps_from(std::size_t first, const Box& box) const {
  const std::span<const Block> rest = std::span(blocks_).subspan(first / Block::lanes);
  return HWY_DYNAMIC_DISPATCH(overlap_bits)(rest.first(std::min(rest.size(), 64 / Block::lanes)),
                                            box);
}

}  // namespace broadside
#endif
