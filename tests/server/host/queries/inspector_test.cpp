// The queries that the armor inspector asks.

#include <set>

#include "ballistics/math.hpp"
#include "server/analysis/shot/explain_shot.hpp"
#include "server/analysis/sweep/painting.hpp"
#include "server/content/library.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/vectors.hpp"
#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class Inspector : public HostTest {
 protected:
  Inspector() { settings.limits.queries_per_s = 1e5; }

  v1::Answer answer_to(const std::string& question) {
    const Peer peer = greet();
    peer.say("query { query_id: 7 " + question + " }");
    world.advance(0);
    v1::Answer answer = peer.last(Kind::kAnswer).answer();
    EXPECT_EQ(answer.query_id(), 7U) << question;
    return answer;
  }

  static std::string against(const std::string& more) {
    return "engagement { shell_type: 'heavy_ap' ship_class: 'barge' " + more + " }";
  }
};

TEST_F(Inspector, APlateHasTheFiguresOfTheShotThatMeetsItFirst) {
  const std::string aimed =
      against("range_m: 9000 angle_deg: 35") + " ship_aim_m { x: -20 y: 6 z: 11 }";
  const v1::ShotAnswer shot = answer_to("shot { " + aimed + " }").shot();
  const v1::PlateHit hit = shot.steps(0).event().plate_hit();
  EXPECT_LT(length(from_wire(hit.ship_point_m()) - Vec3{-20, 6, 11}), 0.01);
  EXPECT_THAT(shot.steps(0).why(), HasSubstr("beats"));
  const CoordinateFrame target(
      {from_wire(shot.target().position_m()), radians(shot.target().yaw_deg())});
  EXPECT_LT(length(target.world_from_ship({-20, 6, 11}) - from_wire(hit.point_m())), 0.01);

  const double obliquity_rad =
      std::acos(std::cos(radians(35)) * std::cos(radians(shot.fall_deg())));
  EXPECT_NEAR(hit.obliquity_deg(), degrees(obliquity_rad), 0.01);
  const ExactMesh& armor = catalog->ship_classes[0].armor;
  std::size_t side = 0;
  while (std::ranges::count(armor.triangle(side).corners_m, -20, &Vec3::x) < 3) ++side;
  const v1::PlateAnswer plate =
      answer_to(fmt::format("plate {{ {} triangle: {} }}", aimed, side)).plate();
  EXPECT_NEAR(plate.obliquity_deg(), hit.obliquity_deg(), 0.01);
  EXPECT_NEAR(plate.effective_mm(), hit.effective_mm(), 0.01);
  EXPECT_NEAR(plate.penetration_mm(), hit.penetration_mm(), 0.1);
  EXPECT_EQ(plate.outcome(), hit.outcome());
  EXPECT_THAT(plate.why(), HasSubstr("beats"));
}

TEST_F(Inspector, APlateRicochetsOnlyIfThatIsCertain) {
  Library library({});
  library.add_shell("baltimore_ap");
  library.add_ship("bismarck");
  catalog = std::make_shared<const Catalog>(library.catalog());
  std::set<v1::PlateOutcome> outcomes;
  int uncertain = 0;
  for (int triangle = 0; triangle < 1000; triangle += 13) {
    const v1::PlateAnswer plate =
        answer_to(fmt::format("plate {{ engagement {{ shell_type: 'baltimore_ap' ship_class: "
                              "'bismarck' range_m: 9000 angle_deg: {} }} ship_aim_m {{}} "
                              "triangle: {} }}",
                              triangle % 90, triangle))
            .plate();
    outcomes.insert(plate.outcome());
    uncertain += plate.ricochet_chance() > 0 && plate.ricochet_chance() < 1;
    EXPECT_EQ(plate.outcome() == v1::PLATE_OUTCOME_RICOCHET, plate.ricochet_chance() == 1);
    EXPECT_THAT(plate.why(), testing::Not(HasSubstr("chance")));
  }
  EXPECT_GT(uncertain, 0);
  EXPECT_TRUE(outcomes.contains(v1::PLATE_OUTCOME_RICOCHET));
}

TEST_F(Inspector, AShotThatBlowsUpAMagazineEndsWithTheExplosion) {
  Catalog changed = *catalog;
  ShipClass& barge = changed.ship_classes[0];
  barge.compartments[0].kind = CompartmentKind::magazine;
  barge.compartments[0].module_hit_points = 1;
  catalog = std::make_shared<const Catalog>(changed);
  settings.match.battle.rules.detonation_chance = 1;
  const v1::ShotAnswer shot =
      answer_to("shot { " + against("range_m: 9000") + " ship_aim_m { x: -20 y: 6 } }").shot();
  double damage = 0;
  for (const v1::ShotStep& step : shot.steps()) damage += step.event().damage_dealt().amount();
  EXPECT_EQ(damage, 40'000);
  EXPECT_EQ(shot.steps().rbegin()->event().damage_dealt().cause(), v1::DAMAGE_CAUSE_DETONATION);
}

TEST_F(Inspector, AnAnswerSaysThatTheContentWasReloadedSinceTheWelcome) {
  const auto has_changed_for = [&](const Peer& peer) {
    peer.say("query { armor { ship_class: 'barge' } }");
    world.advance(0);
    return peer.last(Kind::kAnswer).answer().content_changed();
  };
  const Peer early = greet();
  EXPECT_FALSE(has_changed_for(early));
  host().reload(settings, std::make_shared<const Catalog>(*catalog));
  EXPECT_FALSE(has_changed_for(early));
  host().reload(settings, test_catalog(3000));
  EXPECT_TRUE(has_changed_for(early));
  EXPECT_FALSE(has_changed_for(greet()));
}

TEST_F(Inspector, ThePagesOfAPaintingFillItsGrid) {
  std::vector<int> outcomes;
  v1::PaintAnswer page;
  const auto page_at = [&] {
    return answer_to(
        fmt::format("paint {{ {} first_cell: {} }}", against("range_m: 5000"), outcomes.size()));
  };
  for (v1::Answer next = page_at(); next.has_paint(); next = page_at()) {
    page = next.paint();
    outcomes.insert(outcomes.end(), page.outcomes().begin(), page.outcomes().end());
  }
  ASSERT_EQ(outcomes.size(), page.columns() * page.rows());

  // The barge is 40 m wide and 200 m long, and stands 20 m out of the water.
  const Painting::Grid grid{from_wire(page.ship_corner_m()), from_wire(page.ship_column_m()),
                            from_wire(page.ship_row_m()), page.columns(), page.rows()};
  const Vec3 path = cross(grid.row_m, grid.column_m);
  int on_side = 0;
  for (std::uint32_t cell = 0; cell < grid.cells(); ++cell) {
    const Vec3 middle_m = grid.middle_m(cell);
    const auto height_at_m = [&](double x_m) {
      return middle_m.y + path.y * (x_m - middle_m.x) / path.x;
    };
    if (height_at_m(20) > 20.1) {
      ASSERT_EQ(outcomes[cell], v1::SHOT_OUTCOME_MISS) << cell;
    } else if (std::abs(height_at_m(-20) - 10) < 9.9 && std::abs(middle_m.z) < 99.9) {
      ASSERT_EQ(outcomes[cell], v1::SHOT_OUTCOME_CITADEL) << cell;
      ++on_side;
    }
  }
  EXPECT_NEAR(on_side * dot(grid.row_m, grid.row_m), 200 * 20, 150);
}

TEST_F(Inspector, EachMistakeHasItsRefusal) {
  const std::vector<std::pair<std::string, v1::Refusal>> mistakes{
      {against("range_m: 90000"), v1::REFUSAL_OUT_OF_RANGE},
      {against("range_m: 0"), v1::REFUSAL_OUT_OF_BOUNDS},
      {against("range_m: 1e300"), v1::REFUSAL_OUT_OF_BOUNDS},
      {against("range_m: 900 angle_deg: 181"), v1::REFUSAL_OUT_OF_BOUNDS},
      {against("range_m: 900 rules: 'magic'"), v1::REFUSAL_UNKNOWN_RULES},
      {against("range_m: 900 rules: 'historical'"), v1::REFUSAL_UNKNOWN_SHELL_TYPE},
      {"engagement { ship_class: 'raft' }", v1::REFUSAL_UNKNOWN_SHIP_CLASS}};
  for (const auto& [engagement, refusal] : mistakes) {
    for (const std::string kind : {"shot { ship_aim_m {} ", "plate { ship_aim_m {} ", "paint { "}) {
      EXPECT_EQ(answer_to(kind + engagement + " }").refusal(), refusal) << kind << engagement;
    }
  }
  const std::string near = against("range_m: 900");
  for (const std::string& question : {"shot { ship_aim_m { y: -1e300 } " + near + " }",
                                      "plate { ship_aim_m {} triangle: 12 " + near + " }",
                                      "paint { first_cell: 4000000000 " + near + " }"}) {
    EXPECT_EQ(answer_to(question).refusal(), v1::REFUSAL_OUT_OF_BOUNDS) << question;
  }
  for (const std::string& question : {"shot { " + near + " }", std::string("paint {}"),
                                      "paint { " + against("range_m: nan") + " }"}) {
    const Peer peer = greet();
    peer.say("query { " + question + " }");
    EXPECT_EQ(peer.close_reason(), v1::CLOSE_REASON_BAD_MESSAGE) << question;
  }
}

TEST_F(Inspector, AGunInsideTheShipOrAPointFarFromItStillGetsAnAnswer) {
  for (const char* range_m : {"1", "30", "30000"}) {
    const std::string engagement = against(std::string("range_m: ") + range_m);
    EXPECT_TRUE(answer_to("paint { " + engagement + " }").has_paint());
    for (const char* point_m : {"", "y: -900", "y: 900", "x: 900"}) {
      const v1::Answer answer =
          answer_to(fmt::format("shot {{ {} ship_aim_m {{ {} }} }}", engagement, point_m));
      EXPECT_TRUE(answer.has_shot() || answer.refusal() == v1::REFUSAL_OUT_OF_RANGE);
    }
  }
}

// A cell's shot is a moved copy of another, so it may differ from an aimed one at an edge.
TEST(Painting, AgreesWithShotsAimedAtItsCells) {
  Library library({});
  Engagement engagement{.shell_type = library.add_shell("iowa_ap"),
                        .ship_class = library.add_ship("bismarck")};
  engagement.catalog = std::make_shared<const Catalog>(library.catalog());
  for (const auto& [range_m, angle_deg] : {std::pair(12'000, 20), {30'000, -140}}) {
    const Painting painting(engagement, range_m, angle_deg);
    int shots = 0;
    int differences = 0;
    std::set<ShotOutcome> seen;
    for (std::uint32_t cell = 0; cell < painting.grid().cells(); cell += 61) {
      engagement.aim_in_ship_m = painting.grid().middle_m(cell);
      if (engagement.aim_in_ship_m.y < 0) continue;
      const ShotOutcome outcome = painting.paint(cell, 1).at(0);
      seen.insert(outcome);
      ++shots;
      differences += outcome != outcome_of(explain_shot(engagement, range_m, angle_deg).record);
    }
    EXPECT_LE(differences, shots / 50) << "of " << shots;
    EXPECT_GE(seen.size(), 4U);
  }
}

}  // namespace
}  // namespace broadside::test
