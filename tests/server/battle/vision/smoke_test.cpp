#include "server/battle/vision/smoke.hpp"

#include "tests/server/battle/equipped_fixture.hpp"

namespace broadside::test {
namespace {

struct Smoke : EquippedTest {
  Smoke() {
    range.settings.fog_of_war = true;
    ship_class().batteries[secondary_battery].range_max_m = 1;
  }
};

// Walks the line in steps of at most a meter, and returns how far it stays outside all smoke.
double clearance_by_brute_force_m(Vec3 from_m, Vec3 to_m, const std::vector<SmokePuff>& smoke) {
  const int steps = 1 + static_cast<int>(length(to_m - from_m));
  double clearance_m = 1e9;
  for (int step = 0; step <= steps; ++step) {
    const Vec3 point_m = mix(from_m, to_m, static_cast<double>(step) / steps);
    for (const SmokePuff& puff : smoke) {
      clearance_m = std::min(clearance_m, level_length(point_m - puff.center_m) - puff.radius_m);
    }
  }
  return clearance_m;
}

TEST_F(Smoke, WhoSeesWhomAgreesWithBruteForce) {
  Random random = seeded(3);
  int seen = 0;
  int hidden_by_smoke = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<Command> commands;
    for (Team team : {1, 1, 2, 2}) {
      commands.emplace_back(SpawnShip{
          .team = team, .pose = {point_within({5000, 0, 5000}, random)}, .drift = Drift{}});
    }
    for (int puff = 0; puff < 6; ++puff) {
      commands.emplace_back(
          LaySmoke{point_within({4000, 0, 4000}, random), random.uniform(200, 1500), 60});
    }
    battle.reset();
    step(commands);
    for (const Ship& target : battle->state().ships) {
      double best_m = -1e9;
      bool is_in_range = false;
      for (const Ship& observer : battle->state().ships) {
        const double apart_m = length(observer.pose.position_m - target.pose.position_m);
        if (observer.team == target.team || apart_m > 10'000) continue;
        is_in_range = true;
        best_m =
            std::max(best_m, apart_m < 2000 ? 1e9
                                            : clearance_by_brute_force_m(observer.pose.position_m,
                                                                         target.pose.position_m,
                                                                         battle->state().smoke));
      }
      if (std::abs(best_m) < 0.01) continue;
      ASSERT_EQ(is_seen(target.id), best_m > 0) << "trial " << trial << ", ship " << target.id;
      seen += best_m > 0 ? 1 : 0;
      hidden_by_smoke += is_in_range && best_m < 0 ? 1 : 0;
    }
  }
  EXPECT_GT(seen, 50);
  EXPECT_GT(hidden_by_smoke, 50);
}

TEST_F(Smoke, AGeneratorLaysPuffsThatBlockSightBothWaysUntilTheLastIsGone) {
  step({at(1, 0), at(2, 5000)});
  EXPECT_TRUE(is_seen(1) && is_seen(2));
  step({UseConsumable{1, "smoke"}});
  wait_s(49.5);
  EXPECT_EQ(event_log.all<SmokeSeen>().size(), 3);
  EXPECT_FALSE(is_seen(1) || is_seen(2));
  wait_s(1);
  EXPECT_TRUE(is_seen(1) && is_seen(2));
  EXPECT_TRUE(battle->state().smoke.empty());
}

TEST_F(Smoke, FiringInsideShowsAShipOnlyFromItsOwnDistance) {
  for (const double apart_m : {2999, 3001}) {
    battle.reset();
    step({at(1, 0), at(2, apart_m), LaySmoke{{}, 450, 60}});
    EXPECT_FALSE(is_seen(1));
    EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 0, 9000}}), std::nullopt);
    EXPECT_EQ(is_seen(1), apart_m < 3000);
  }
}

TEST_F(Smoke, CloseSpottingAndRadarSeeThroughSmokeAndLand) {
  map().islands.emplace_back(quad({1000, 0, 0}, {0, 0, 2000}, {0, 200, 0}));
  step({at(1, 0), at(2, 1999), at(2, 2001, 400), at(2, 9001), LaySmoke{{}, 450, 60}});
  EXPECT_TRUE(is_seen(2));
  EXPECT_FALSE(is_seen(3));
  step({UseConsumable{1, "radar"}});
  wait_s(4.5);
  EXPECT_TRUE(is_seen(3));
  EXPECT_FALSE(is_seen(4));
  wait_s(1);
  EXPECT_FALSE(is_seen(3));
}

TEST_F(Smoke, ATeamLearnsOfAPuffOnlyWhenItCanSeeIt) {
  step({at(1, 0), LaySmoke{{12'449, 0, 0}, 450, 60}, LaySmoke{{12'451, 0, 0}, 450, 60}});
  EXPECT_EQ(battle->state().smoke.at(0).seen_by, Teams::only(1));
  EXPECT_EQ(battle->state().smoke.at(1).seen_by, Teams{});
  const auto& receipts = step(std::vector<Command>(smoke_puffs_max - 1, LaySmoke{})).receipts;
  EXPECT_EQ(receipts.rbegin()[1].refusal, std::nullopt);
  EXPECT_EQ(receipts.back().refusal, Refusal::too_much_smoke);
}

}  // namespace
}  // namespace broadside::test
