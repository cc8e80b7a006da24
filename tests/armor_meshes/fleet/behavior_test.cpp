// Tests the bundled ships with `check` and under fire, and the bundled shells in flight.

#include <algorithm>
#include <cctype>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ballistics/aiming.hpp"
#include "ballistics/math.hpp"
#include "ballistics/trajectory.hpp"
#include "server/analysis/check/ship_check.hpp"
#include "server/battle/catalog/hydrostatics.hpp"
#include "server/content/library.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

using testing::AnyOf;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::Not;

constexpr std::array battleship_shells{"iowa_ap", "yamato_ap", "bismarck_ap"};

const std::shared_ptr<const Catalog>& fleet() {
  static const std::shared_ptr<const Catalog> catalog = load_catalog({});
  return catalog;
}

template <class Named>
std::uint32_t index_of(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) throw std::out_of_range(fmt::format("{} is not bundled", name));
  return static_cast<std::uint32_t>(found - all.begin());
}

const ShellType& shell_named(std::string_view name) {
  return fleet()->shell_types[index_of(fleet()->shell_types, name)];
}

// Shots from starboard, at points spread along a ship's side.
struct Trial {
  std::string_view shell;
  std::string_view ship;
  double range_m = 0;
  double angle_deg = 0;  // At 0 the ship is broadside on, and at 90 bow on.
  std::vector<double> heights_m;
  double from_z_m = 0;
  double to_z_m = 0;

  std::string describe(Vec3 aim_m) const {
    return fmt::format("{} at {} from {} m and {} degrees, aimed at y = {:.1f}, z = {:.1f}", shell,
                       ship, range_m, angle_deg, aim_m.y, aim_m.z);
  }

  std::vector<Vec3> aim_points_m() const {
    constexpr int steps = 24;
    const ExactMesh armor =
        whole_armor(fleet()->ship_classes[index_of(fleet()->ship_classes, ship)]);
    std::vector<Vec3> points_m;
    for (const double y_m : heights_m) {
      for (int step = 0; step <= steps; ++step) {
        const double z_m = from_z_m + (to_z_m - from_z_m) * step / steps;
        points_m.push_back(side_at(armor, y_m, z_m));
      }
    }
    return points_m;
  }

  static Vec3 side_at(const ExactMesh& armor, double y_m, double z_m) {
    std::vector<Crossing> crossings;
    armor.find_crossings({{-100, y_m, z_m}, {0, y_m, z_m}}, crossings);
    return crossings.at(0).point_m;
  }
};

bool reached_citadel(const EventLog& event_log) {
  return std::ranges::any_of(event_log.all<DamageDealt>(), [](const DamageDealt& damage) {
    return damage.damage_class == DamageClass::citadel;
  });
}

std::vector<PlateOutcome> outcomes_on_belt(const EventLog& event_log) {
  std::vector<PlateOutcome> outcomes;
  for (const PlateHit& hit : event_log.all<PlateHit>()) {
    if (hit.plate == "belt") outcomes.push_back(hit.verdict.outcome);
  }
  return outcomes;
}

class Fleet : public testing::TestWithParam<const Ruleset*> {
 protected:
  // Fires each shot at a fresh ship, so that none meets the damage of another.
  template <class Judge>
  void fire(const Trial& trial, Judge judge) const {
    const ShellModel shell(shell_named(trial.shell), settings_.rules);
    const auto [ahead, abeam] = math::sin_cos(radians(trial.angle_deg));
    for (const Vec3 aim_m : trial.aim_points_m()) {
      const Gun gun{{aim_m.x - abeam * trial.range_m, 10, aim_m.z + ahead * trial.range_m},
                    shell.type().muzzle_speed_mps};
      const AimSolution aim = aim_at(shell.flight(), gun, aim_m);
      ASSERT_TRUE(aim.in_range) << trial.describe(aim_m);
      const EventLog event_log = play(trial, gun.muzzle_m, aim.velocity_mps);
      SCOPED_TRACE(trial.describe(aim_m) + ": " + event_log.outline());
      judge(event_log);
    }
  }

 private:
  EventLog play(const Trial& trial, Vec3 from_m, Vec3 velocity_mps) const {
    Battle battle(settings_, fleet());
    std::vector<Command> commands{
        SpawnShip{.ship_class = index_of(fleet()->ship_classes, trial.ship)},
        LaunchShell{.shell_type = index_of(fleet()->shell_types, trial.shell),
                    .from_m = from_m,
                    .velocity_mps = velocity_mps}};
    EventLog event_log;
    do {
      const TickReport& report = battle.step(commands);
      event_log.events.insert(event_log.events.end(), report.events.begin(), report.events.end());
      commands.clear();
    } while (!battle.state().shells.empty());
    return event_log;
  }

  BattleSettings settings_{.rules = rules_named(GetParam()->name).value_or(Rules{})};
};

INSTANTIATE_TEST_SUITE_P(EachRuleset, Fleet,
                         testing::ValuesIn(rulesets().begin(), rulesets().end()),
                         [](const auto& test) { return std::string(test.param->name); });

TEST_P(Fleet, BattleshipApPassesCleanThroughFletcher) {
  for (const char* shell : battleship_shells) {
    for (const double range_m : {3000, 8000, 15000}) {
      for (const double angle_deg : {0, 30}) {
        fire({shell, "fletcher", range_m, angle_deg, {0.3, 1.2, 2.4}, -52, 48},
             [](const EventLog& event_log) {
               EXPECT_THAT(event_log.all<PlateHit>(),
                           Each(Field(&PlateHit::verdict,
                                      Field(&PlateVerdict::outcome, PlateOutcome::penetrated))));
               EXPECT_THAT(
                   event_log.all<DamageDealt>(),
                   ElementsAre(Field(&DamageDealt::damage_class, DamageClass::overpenetration)));
             });
      }
    }
  }
}

TEST_P(Fleet, BaltimoreCannotReachYamatosCitadelThroughTheBeltFromBeyond5Km) {
  for (const double range_m : {5000, 7000, 10000, 14000, 18000, 22000}) {
    for (const double angle_deg : {-15, 0, 15}) {
      int belt_hits = 0;
      fire({"baltimore_ap", "yamato", range_m, angle_deg, {-3, -1, 0.3, 1.5, 3}, -72, 57},
           [&](const EventLog& event_log) {
             EXPECT_FALSE(reached_citadel(event_log));
             EXPECT_THAT(outcomes_on_belt(event_log), Each(Not(PlateOutcome::penetrated)));
             belt_hits += outcomes_on_belt(event_log).empty() ? 0 : 1;
           });
      EXPECT_GE(belt_hits, 50) << range_m;
    }
  }
}

// The outer plating of an inner belt may turn the shell before the belt can.
TEST_P(Fleet, ABeltAngledAt65DegreesBounces) {
  const auto expect_bounces = [&](const char* shell, const char* ship) {
    for (const double range_m : {4000, 9000, 14000}) {
      fire({shell, ship, range_m, 65, {0.9, 1.5}, -32, 5}, [](const EventLog& event_log) {
        const std::vector<PlateHit> hits = event_log.all<PlateHit>();
        const auto turned = std::ranges::find_if(hits, [](const PlateHit& hit) {
          return hit.verdict.outcome != PlateOutcome::penetrated;
        });
        ASSERT_NE(turned, hits.end());
        EXPECT_EQ(turned->verdict.outcome, PlateOutcome::ricochet);
        EXPECT_THAT(turned->plate, AnyOf("belt", "hull"));
        EXPECT_THAT(outcomes_on_belt(event_log), Each(PlateOutcome::ricochet));
        EXPECT_FALSE(reached_citadel(event_log));
      });
    }
  };
  for (const char* ship : {"iowa", "yamato", "bismarck"}) {
    for (const char* shell : battleship_shells) expect_bounces(shell, ship);
    expect_bounces("baltimore_ap", ship);
  }
  expect_bounces("baltimore_ap", "baltimore");
}

TEST_P(Fleet, ABroadsideShipIsHitInTheCitadelByItsOwnGuns) {
  for (const std::string ship : {"iowa", "yamato", "baltimore"}) {
    fire({ship + "_ap", ship, 8000, 0, {0.9, 1.5}, -32, 5},
         [](const EventLog& event_log) { EXPECT_TRUE(reached_citadel(event_log)); });
  }
}

// The historical rules have no angle at which a shell must bounce, and there the slope is too thin.
TEST_P(Fleet, WhatBeatsBismarcksBeltAtShortRangeMeetsItsSlopedDeck) {
  const bool bounces = GetParam()->name == "arcade";
  for (const char* shell : battleship_shells) {
    fire({shell, "bismarck", 6000, 0, {0.2, 0.8}, -42, 38}, [&](const EventLog& event_log) {
      EXPECT_THAT(event_log.outline(),
                  testing::StartsWith(bounces ? "belt through, deck slope ricochet"
                                              : "belt through, deck slope through"));
      EXPECT_EQ(reached_citadel(event_log), !bounces);
    });
  }
}

TEST_P(Fleet, SapGetsThroughPlatingThatShattersHe) {
  const auto expect_outcome = [&](const char* shell, PlateOutcome outcome) {
    fire({shell, "iowa", 8000, 0, {3.5}, -60, 30}, [&](const EventLog& event_log) {
      ASSERT_EQ(event_log.all<PlateHit>().size(), 1);
      EXPECT_EQ(event_log.all<PlateHit>()[0].verdict.outcome, outcome);
    });
  };
  expect_outcome("baltimore_he", PlateOutcome::stopped);
  expect_outcome("baltimore_sap", PlateOutcome::penetrated);
}

TEST_P(Fleet, EveryBatteryHasApAndHeThatCarryToItsFullRange) {
  const Rules rules = rules_named(GetParam()->name).value_or(Rules{});
  for (const ShipClass& ship : fleet()->ship_classes) {
    const Battery& battery = ship.batteries.at(0);
    std::vector<ShellKind> kinds;
    for (const std::uint32_t index : battery.shell_types) {
      const ShellType& type = fleet()->shell_types[index];
      kinds.push_back(type.kind);
      EXPECT_GT(range_max_m(ShellModel(type, rules).flight(), type.muzzle_speed_mps),
                battery.range_max_m)
          << type.name;
    }
    EXPECT_THAT(kinds, testing::IsSupersetOf({ShellKind::ap, ShellKind::he})) << ship.name;
  }
}

TEST(FleetShips, AllFivePassTheCheckWithNoWarning) {
  std::vector<std::string> names;
  for (const ShipClass& ship : fleet()->ship_classes) {
    names.push_back(ship.name);
    for (const Problem& problem : check_ship(ship.name, {}, std::nullopt).problems) {
      ADD_FAILURE() << ship.name << ": " << problem.message;
    }
  }
  EXPECT_THAT(names, ElementsAre("baltimore", "bismarck", "fletcher", "iowa", "yamato"));
}

TEST(FleetShips, EachFloatsAtAboutItsDisplacementWithBuoyancyToSpare) {
  for (const ShipClass& ship : fleet()->ship_classes) {
    const Hydrostatics& hull = ship.hydrostatics();
    const double displacement_t = ship.displacement_t.value();
    // The two small hulls are fuller than the real ones, as docs/fleet.md says.
    const double excess_share = displacement_t < 20'000 ? 0.4 : 0.1;
    const double floated_t = hull.at_rest.volume_m3 * sea_water_t_per_m3;
    EXPECT_GT(floated_t, 0.9 * displacement_t) << ship.name;
    EXPECT_LT(floated_t, (1 + excess_share) * displacement_t) << ship.name;
    EXPECT_GT(hull.reserve_m3(), 0.5 * hull.at_rest.volume_m3) << ship.name;
    EXPECT_LT(hull.reserve_m3(), 2 * hull.at_rest.volume_m3) << ship.name;
  }
}

TEST(FleetShips, FletcherWith25HolesUnderWaterSinksByFlooding) {
  // The shells do no damage, so only the water can sink her.
  Catalog catalog = *fleet();
  const std::uint32_t shell = index_of(catalog.shell_types, "fletcher_ap");
  const std::uint32_t ship = index_of(catalog.ship_classes, "fletcher");
  catalog.shell_types[shell].damage = 0;
  std::vector<Command> commands{SpawnShip{.ship_class = ship}};
  for (const Vec3 side_m : Trial{"", "fletcher", 0, 0, {-1}, -45, 45}.aim_points_m()) {
    commands.emplace_back(LaunchShell{
        .shell_type = shell, .from_m = side_m - Vec3{0.2, 0, 0}, .velocity_mps = {500, 0, 0}});
  }
  ASSERT_EQ(commands.size(), 1 + 25);
  Battle battle({.tick_hz = 5}, std::make_shared<const Catalog>(std::move(catalog)));
  EventLog event_log;
  do {
    const TickReport& report = battle.step(commands);
    event_log.events.insert(event_log.events.end(), report.events.begin(), report.events.end());
    commands.clear();
  } while (!battle.state().ships[0].sunk && battle.state().tick < 5 * 1200);
  ASSERT_THAT(event_log.all<ShipSunk>(),
              ElementsAre(Field(&ShipSunk::cause, Not(SinkingCause::damage))));
  EXPECT_EQ(event_log.all<DamageDealt>().back().cause, DamageCause::flooding);
}

TEST(FleetShips, OneTorpedoFloodsALargeShipButDoesNotSinkItBeforeItCanRepair) {
  for (const char* name : {"baltimore", "bismarck", "iowa", "yamato"}) {
    for (const double z_m : {-70, 0, 70}) {
      Battle battle({.tick_hz = 5}, fleet());
      battle.step(
          std::vector<Command>{SpawnShip{.ship_class = index_of(fleet()->ship_classes, name)},
                               LaunchTorpedo{index_of(fleet()->shell_types, "fletcher_torpedo"),
                                             no_ship,
                                             {-500, 0, z_m},
                                             radians(90)}});
      while (battle.state().tick < 5 * (10 + default_rules().repair_cooldown_s)) battle.step();
      const Ship& ship = battle.state().ships[0];
      EXPECT_FALSE(ship.sunk) << name << " at " << z_m;
      EXPECT_GT(ship.flooded_share, 0.005) << name << " at " << z_m;
    }
  }
}

TEST(FleetShips, BeltsAreFaceHardenedAndDecksAreNot) {
  for (const ShipClass& ship : fleet()->ship_classes) {
    for (const Plate& plate : ship.plates) {
      const bool is_hard = plate.armor == ArmorKind::face_hardened;
      EXPECT_TRUE(is_hard || (plate.name != "belt" && plate.name != "barbette")) << ship.name;
      EXPECT_FALSE(is_hard && plate.name.ends_with("deck")) << ship.name;
      EXPECT_EQ(plate.detailed_quality.value_or(1), ship.name == "yamato" ? 0.9 : 1);
    }
  }
}

Vec3 turned_m(const Turret& turret, double turn_rad, Vec3 point_m) {
  return CoordinateFrame({turret.pivot_m, turn_rad}).world_from_ship(point_m - turret.pivot_m);
}

TEST(FleetShips, NoBarrelMeetsTheShipAndNoArcEndsInTheSuperstructure) {
  std::vector<Crossing> crossings;
  for (const ShipClass& ship : fleet()->ship_classes) {
    for (const Turret& turret : ship.turrets) {
      const auto [from_rad, to_rad] = turret.arc.value();
      for (int step = 0; step <= 300; ++step) {
        const double turn_rad = from_rad + (to_rad - from_rad) * step / 300;
        // Along the keel, guns fire over the bow or a crane. Small turrets are clear only abeam.
        const bool is_abeam = std::abs(std::sin(turret.rest_rad + turn_rad)) > 0.9;
        const bool is_clear = turret.battery == 0 ? std::abs(turn_rad) >= radians(20) : is_abeam;
        const double clear_m = is_clear ? 300 : 0;
        for (const Vec3 muzzle_m : turret.muzzles_m) {
          const Vec3 breech_m{muzzle_m.x, muzzle_m.y, turret.pivot_m.z};
          const Vec3 far_m = muzzle_m + direction(muzzle_m - breech_m) * clear_m;
          ship.armor.find_crossings(
              {turned_m(turret, turn_rad, breech_m), turned_m(turret, turn_rad, far_m)}, crossings);
          ASSERT_EQ(crossings.size(), 0)
              << ship.name << ' ' << turret.name << " at " << degrees(turn_rad);
        }
      }
    }
  }
}

// Otherwise a shell that a barbette stops could end inside the module.
TEST(FleetShips, ATurretsModuleStaysWithinItsBarbetteAsItTurns) {
  std::vector<Crossing> crossings;
  for (const ShipClass& ship : fleet()->ship_classes) {
    for (const Turret& turret : ship.turrets) {
      if (turret.battery != 0) continue;  // Only the main turrets have barbettes.
      const ExactMesh& module = ship.compartments.at(turret.module.value()).mesh.value();
      const Vec3 axis_m = turret.pivot_m - Vec3{0, 0.05, 0};
      for (int turn_deg = 0; turn_deg < 360; ++turn_deg) {
        module.find_crossings({axis_m, axis_m + Vec3{0, 0, 50}}, crossings);
        const Vec3 corner_m = turned_m(turret, radians(turn_deg), crossings.at(0).point_m);
        ship.armor.find_crossings({axis_m, corner_m}, crossings);
        ASSERT_EQ(crossings.size(), 0) << ship.name << ' ' << turret.name << " at " << turn_deg;
      }
    }
  }
}

TEST(FleetShells, ApHasThePublishedArcadeFigures) {
  const Rules rules = default_rules();
  for (const ArcadeGun& gun : arcade_guns) {
    std::string name = fmt::format("{}_ap", gun.name);
    name[0] = static_cast<char>(std::tolower(name[0]));
    const ShellModel shell(shell_named(name), rules);
    const ArcadeFlight& expected = gun.flights[3];
    const auto [up, out] = math::sin_cos(radians(expected.elevation_deg));
    const FlightState end =
        fly_to_plane(shell.flight(), {{}, Vec3{out, up, 0} * shell.type().muzzle_speed_mps}, {},
                     {0, 1, 0})
            .state;
    EXPECT_NEAR(end.position_m.x, expected.range_m, arcade_tolerance.range_m) << name;
    EXPECT_NEAR(thickest_beaten_mm(shell, length(end.velocity_mps), 0), expected.raw_mm, 0.05)
        << name;
  }
}

}  // namespace
}  // namespace broadside::test
