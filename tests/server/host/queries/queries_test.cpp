#include "server/host/queries/queries.hpp"

#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "server/wire/vectors.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside {
namespace {

using test::Triangles;

constexpr std::size_t page_bytes_max = 65'536;

v1::Query query(const std::string& text) { return test::parse<v1::Query>(text); }

v1::Query aim_query(Vec3 from_m, Vec3 target_m, Vec3 target_velocity_mps) {
  v1::Query asked = query("aim { shell_type: 'shell' }");
  write(from_m, asked.mutable_aim()->mutable_from_m());
  write(target_m, asked.mutable_aim()->mutable_target_m());
  write(target_velocity_mps, asked.mutable_aim()->mutable_target_velocity_mps());
  return asked;
}

void append_corners(const Triangle& triangle, std::vector<float>& corners_m) {
  for (const auto [x, y, z] : triangle.corners_m) {
    for (const double number : {x, y, z}) corners_m.push_back(static_cast<float>(number));
  }
}

Triangles lump(int rings, std::uint32_t plates = 1) {
  Random random = test::seeded(rings);
  Triangles triangles = test::lumpy_hull({10, 8, 60}, rings, 0.9, random);
  for (std::uint32_t i = 0; i < triangles.size(); ++i) triangles[i].plate = i * 7 % plates;
  return triangles;
}

struct QueriesTest : testing::Test {
  QueriesTest() { range.shell().name = "shell"; }

  v1::Answer ask(const v1::Query& asked) const {
    const Queries queries(std::make_shared<Catalog>(range.catalog));
    v1::Answer answer = queries.answer(asked, {range.settings});
    EXPECT_LE(answer.ByteSizeLong(), page_bytes_max);
    return answer;
  }

  // Returns how many pages it took.
  int expect_pages_add_up_to(const ShipClass& ship) const {
    v1::Query asked;
    asked.mutable_armor()->set_ship_class(ship.name);
    v1::ArmorAnswer all;
    int pages = 0;
    do {
      asked.mutable_armor()->set_first_triangle(all.triangle_plates_size());
      const v1::Answer answer = ask(asked);
      EXPECT_TRUE(answer.has_armor());
      EXPECT_EQ(answer.armor().mesh().first_triangle(), asked.armor().first_triangle());
      all.MergeFrom(answer.armor());
    } while (++pages < 1000 &&
             std::cmp_less(all.triangle_plates_size(), all.mesh().triangles_in_all()));

    std::vector<float> corners_m;
    std::vector<std::uint32_t> plates;
    std::vector<std::uint32_t> turrets;
    for (std::uint32_t part = 0; part <= ship.turrets.size(); ++part) {
      const ExactMesh& mesh = part == 0 ? ship.armor : ship.turrets[part - 1].armor;
      for (std::size_t i = 0; i < mesh.size(); ++i) {
        append_corners(mesh.triangle(i), corners_m);
        plates.push_back(mesh.triangle(i).plate);
        turrets.push_back(part);
      }
    }
    EXPECT_TRUE(std::ranges::equal(all.mesh().corners_m(), corners_m));
    EXPECT_TRUE(std::ranges::equal(all.triangle_plates(), plates));
    EXPECT_TRUE(std::ranges::equal(all.triangle_turrets(), turrets));
    EXPECT_TRUE(std::ranges::equal(all.plates(), ship.plates, [](const auto& a, const Plate& b) {
      return a.name() == b.name && a.thickness_mm() == b.thickness_mm && a.quality() == b.quality;
    }));
    return pages;
  }

  test::FiringRange range;
};

TEST_F(QueriesTest, AShellFiredAsTheAnswerSaysHitsASmallMovingTarget) {
  const Vec3 from_m{300, 12, -200};
  const Vec3 target_m{9000, 6, 11000};
  const Vec3 target_mps{-14, 0, 9};
  range.add_target(test::box({}, {0.1, 0.1, 0.1}), {{"cube", 2000}}, {target_m}, {target_mps});
  for (const Ruleset* ruleset : rulesets()) {
    for (const double time_scale : {1.0, 2.75}) {
      range.settings.rules = *rules_named(ruleset->name);
      range.settings.time_scale = time_scale;
      const v1::AimAnswer aim = ask(aim_query(from_m, target_m, target_mps)).aim();
      ASSERT_TRUE(aim.in_range());
      const Vec3 launch_mps = from_wire(aim.velocity_mps());
      EXPECT_NEAR(length(launch_mps), range.shell().muzzle_speed_mps, 1e-9);
      EXPECT_NEAR(launch_mps.y / length(launch_mps), std::sin(radians(aim.elevation_deg())), 1e-9);

      const test::EventLog event_log = range.fire(from_m, launch_mps);
      ASSERT_FALSE(event_log.all<PlateHit>().empty()) << ruleset->name << " at " << time_scale;
      EXPECT_NEAR(event_log.time_of<PlateHit>(), aim.flight_s(), 1e-3);
      EXPECT_LT(length(event_log.all<PlateHit>()[0].point_m - from_wire(aim.aim_point_m())), 0.2);
    }
  }
}

TEST_F(QueriesTest, WithoutAirAShellComesDownAsItWentUp) {
  range.shell().figures["arcade"].drag_factor = 0;
  const double speed_mps = range.shell().muzzle_speed_mps;
  const double gravity_mps2 = range.settings.rules.atmosphere.gravity_mps2;
  const double elevation_deg = degrees(std::asin(2e4 * gravity_mps2 / speed_mps / speed_mps) / 2);
  const v1::AimAnswer aim = ask(aim_query({}, {2e4, 0, 0}, {})).aim();
  EXPECT_NEAR(aim.elevation_deg(), elevation_deg, 1e-5);
  EXPECT_NEAR(aim.fall_deg(), elevation_deg, 1e-5);
  EXPECT_NEAR(aim.arrival_speed_mps(), speed_mps, 1e-5);

  const v1::AimAnswer too_far = ask(aim_query({}, {9e5, 0, 0}, {})).aim();
  EXPECT_FALSE(too_far.in_range());
  EXPECT_NEAR(too_far.elevation_deg(), 45, 1e-2);
}

TEST_F(QueriesTest, AnyAimWithinTheLimitsHasAFiniteAnswer) {
  range.settings.time_scale = time_scale_min;
  const std::vector<Vec3> points_m{{}, {0, 1e-300, 0}, {0, -1e6, 0}, {1e6, 1e6, -1e6}, {9e3, 0, 0}};
  for (const Vec3 from_m : points_m) {
    for (const Vec3 target_m : points_m) {
      for (const Vec3 target_mps : {Vec3{}, Vec3{-1000, 0, 0}, Vec3{0, -1000, 0}}) {
        const v1::Answer answer = ask(aim_query(from_m, target_m, target_mps));
        const v1::AimAnswer& aim = answer.aim();
        EXPECT_TRUE(answer.has_aim() && is_finite(from_wire(aim.aim_point_m())) &&
                    is_finite(from_wire(aim.velocity_mps())) &&
                    is_finite({aim.flight_s(), aim.fall_deg(), aim.arrival_speed_mps()}))
            << answer.DebugString();
      }
    }
  }
}

TEST_F(QueriesTest, PagesAddUpToTheHullAndItsTurrets) {
  ShipClass& ship = range.add_target(lump(30, 2), {{"belt", 300, 0.9}, {"deck", 150}});
  ship.turrets = {
      {.armor = ExactMesh(lump(20, 2))}, {.armor = ExactMesh()}, {.armor = ExactMesh(lump(3))}};
  EXPECT_EQ(expect_pages_add_up_to(ship), 5);
}

TEST_F(QueriesTest, PagesStaySmallHoweverManyPlatesThereAre) {
  std::vector<Plate> plates(1500);
  for (std::size_t i = 0; i < plates.size(); ++i) {
    plates[i] = {std::to_string(i) + std::string(i % 997, 'x'), 10};
  }
  EXPECT_GT(expect_pages_add_up_to(range.add_target(lump(20, 1500), plates)), 10);
}

TEST_F(QueriesTest, AShipWithNoArmorHasOnePage) {
  EXPECT_EQ(expect_pages_add_up_to(range.add_target({}, {{"unused", 10}})), 1);
}

TEST_F(QueriesTest, PagesAddUpToAMapsIslands) {
  range.catalog.maps = {{.name = "sea"},
                        {.name = "isles", .islands = {Island(lump(25)), Island(lump(22))}}};
  std::vector<float> corners_m;
  for (const Island& island : range.catalog.maps[1].islands) {
    for (const Triangle& triangle : island.triangles()) append_corners(triangle, corners_m);
  }
  v1::Query asked = query("land { map_name: 'isles' }");
  v1::MeshPage all;
  for (int page = 0; page < 3; ++page) {
    asked.mutable_land()->set_first_triangle(all.corners_m_size() / 9);
    all.MergeFrom(ask(asked).land());
  }
  EXPECT_EQ(all.triangles_in_all(), corners_m.size() / 9);
  EXPECT_TRUE(std::ranges::equal(all.corners_m(), corners_m));
  EXPECT_EQ(ask(query("land { map_name: 'sea' }")).ShortDebugString(), "land { }");
}

TEST_F(QueriesTest, RefusesWhatItDoesNotKnowOrAllow) {
  range.add_target(lump(30), {{"belt", 300}}).name = "ship";
  range.catalog.maps = {{.name = "sea"}};
  range.catalog.shell_types.push_back({.name = "no_figures"});
  const std::string aim = "aim { shell_type: 'shell' ";
  for (const auto& [text, refusal] : std::vector<std::pair<std::string, v1::Refusal>>{
           {"aim { shell_type: 'none' from_m {} target_m {} }", v1::REFUSAL_UNKNOWN_SHELL_TYPE},
           {"aim { shell_type: 'no_figures' from_m {} target_m {} }",
            v1::REFUSAL_UNKNOWN_SHELL_TYPE},
           {aim + "target_m {} }", v1::REFUSAL_OUT_OF_BOUNDS},
           {aim + "from_m {} }", v1::REFUSAL_OUT_OF_BOUNDS},
           {aim + "from_m { y: -1000001 } target_m {} }", v1::REFUSAL_OUT_OF_BOUNDS},
           {aim + "from_m {} target_m { z: 1e308 } }", v1::REFUSAL_OUT_OF_BOUNDS},
           {aim + "from_m {} target_m {} target_velocity_mps { x: 1001 } }",
            v1::REFUSAL_OUT_OF_BOUNDS},
           {"armor { ship_class: 'none' }", v1::REFUSAL_UNKNOWN_SHIP_CLASS},
           {"armor { ship_class: 'ship' first_triangle: 1 }", v1::REFUSAL_OUT_OF_BOUNDS},
           {"armor { ship_class: 'ship' first_triangle: 4600 }", v1::REFUSAL_OUT_OF_BOUNDS},
           {"land { map_name: 'none' }", v1::REFUSAL_UNKNOWN_MAP},
           {"land { map_name: 'sea' first_triangle: 4294967295 }", v1::REFUSAL_OUT_OF_BOUNDS},
           {"", v1::REFUSAL_OUT_OF_BOUNDS}}) {
    const v1::Answer answer = ask(query("query_id: 7 " + text));
    EXPECT_EQ(answer.query_id(), 7U);
    EXPECT_EQ(answer.refusal(), refusal) << text;
    EXPECT_EQ(answer.kind_case(), v1::Answer::KIND_NOT_SET) << text;
  }
}

}  // namespace
}  // namespace broadside
