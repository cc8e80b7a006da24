#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "server/battle/geometry/box_set_3d.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

// Whole meters make many boxes touch, and floats hold them exactly.
Box any_box(Random& random) {
  const auto any_point_m = [&] {
    const Vec3 point_m = point_within({9, 9, 9}, random);
    return Vec3{std::round(point_m.x), std::round(point_m.y), std::round(point_m.z)};
  };
  return bounds_of(Segment{any_point_m(), any_point_m()});
}

TEST(BoxSet3d, AgreesWithBruteForceOnEveryInstructionSet) {
  Random random = seeded(1);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    BoxSet3d set;
    for (std::vector<Box> boxes; boxes.size() < 200; set.add(boxes.emplace_back(any_box(random)))) {
      const Box query = any_box(random);
      std::vector<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (boxes[i].overlaps(query)) expected.push_back(i);
      }
      std::vector<std::uint32_t> found;
      set.for_each_overlapping(query, [&](std::uint32_t index) { found.push_back(index); });
      EXPECT_EQ(found, expected) << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace broadside::test
