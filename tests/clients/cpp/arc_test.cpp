#include "broadside/arc.hpp"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "proto/messages.hpp"

namespace broadside {
namespace {

TEST(Arc, ASkipInAVacuumIsAParabolaInShellTime) {
  // Gravity is 10 m/s², and shell time runs twice as fast as match time.
  v1::ShellFired fired;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(
      "velocity_mps { x: 500 y: 50 } knots { vx_mps: 1000 vy_mps: 100 }"
      "knots { after_s: 5 x_m: 5000 vx_mps: 1000 vy_mps: -100 }",
      &fired));
  v1::WaterEntered skip;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(
      "point_m { x: 5000 z: 7 } skip_velocity_mps { x: 300 y: 30 }", &skip));

  const Vec3 top_m = skip_position_m(fired, skip, 1.5);
  EXPECT_NEAR(top_m.x, 5900, 1e-6);
  EXPECT_NEAR(top_m.y, 45, 1e-6);
  EXPECT_EQ(top_m.z, 7);
  EXPECT_EQ(skip_position_m(fired, skip, 4).y, 0);
}

}  // namespace
}  // namespace broadside
