// Tests that a shell stays inside a closed mesh until a plate_hit lets it through.

#include <gtest/gtest.h>

#include "server/battle/shells/leg.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

struct Tally {
  long hits = 0;
  long penetrations = 0;
  long on_the_wrong_side = 0;  // Counts shells at the end of each tick.
  long same_spot_twice = 0;    // A ricochet, and another hit on that plate within ten microns.
};

struct Trial {
  std::uint64_t seed = 0;
  double thin_share = 0;  // The share of triangles that shells penetrate. The rest cause ricochets.
  std::vector<Drift> drifts{{}};  // One hull for each, all about the same point.
  const char* ruleset = "arcade";
  double traverse_dps = 0;  // If set, each hull is a turret that turns continuously.
};

// Shells bounce about inside rough hulls, each first aimed at an edge or a corner.
void bounce(const Trial& trial, long shells, Tally& tally) {
  Random random = seeded(trial.seed);
  FiringRange range;
  range.settings.rules = rules_named(trial.ruleset).value();
  range.shell().ricochet_deg = {0, 0};
  range.shell().fuze_threshold_mm = 1e4;
  range.settings.rules.ricochets_max = 12;
  range.settings.rules.shell_lifetime_s = 0.4;
  for (const Drift& drift : trial.drifts) {
    Triangles hull = lumpy_hull({7, 6, 15}, 6, 0.5, random);
    for (Triangle& triangle : hull) triangle.plate = random.uniform() < trial.thin_share ? 1 : 0;
    range.add_target(hull, {{"thick", 400}, {"thin", 2}}, {FiringRange::site_m}, drift);
  }
  std::vector<ExactMesh> hulls;
  std::vector<Command> commands = range.ships;
  const Vec3 pivot_m{1, 0, 2};
  for (ShipClass& ship : range.catalog.ship_classes) {
    hulls.push_back(ship.armor);
    if (trial.traverse_dps == 0) continue;
    ship.batteries.emplace_back();
    ship.turrets = {{.pivot_m = pivot_m,
                     .traverse_dps = trial.traverse_dps,
                     .armor = std::exchange(ship.armor, ExactMesh())}};
    commands.emplace_back(AimBattery{static_cast<ShipId>(hulls.size()), 0, {1e3, 0, -1e5}});
  }
  for (long i = 0; i < shells; ++i) {
    // Half start close to a seam, to come at it from every angle and before the hull has moved.
    const Vec3 seam_m = point_on_a_seam(hulls[0], random);
    const Vec3 from_m = i % 2 == 0 ? point_within({1, 1, 3}, random)
                                   : seam_m + point_within({0.1, 0.1, 0.1}, random);
    const double speed_mps = random.uniform(100, 900);
    const Drift& drift = trial.drifts[0];
    const Vec3 carried_mps = drift.velocity_mps + cross({0, drift.yaw_rate_rad_per_s, 0}, seam_m);
    commands.emplace_back(
        LaunchShell{.from_m = FiringRange::site_m + from_m,
                    .velocity_mps = direction(seam_m - from_m) * speed_mps + carried_mps});
  }

  std::vector<std::vector<bool>> inside(hulls.size(), std::vector<bool>(shells + 1));
  std::vector<PlateHit> last_hits(shells + 1);
  Battle battle = range.begin();
  do {
    for (const Event& event : battle.step(commands).events) {
      if (const auto* fired = std::get_if<ShellFired>(&event.what)) {
        for (std::size_t h = 0; h < hulls.size(); ++h) {
          inside[h][fired->shell_id] = hulls[h].encloses(fired->from_m - FiringRange::site_m);
        }
      } else if (const auto* hit = std::get_if<PlateHit>(&event.what)) {
        ++tally.hits;
        const PlateHit& last = last_hits[hit->shell_id];
        if (last.ship_id == hit->ship_id && last.plate == hit->plate &&
            length(last.ship_point_m - hit->ship_point_m) < 10 * grid_m &&
            last.verdict.outcome == PlateOutcome::ricochet) {
          ++tally.same_spot_twice;
        }
        last_hits[hit->shell_id] = *hit;
        if (hit->verdict.outcome != PlateOutcome::penetrated) continue;
        ++tally.penetrations;
        inside[hit->ship_id - 1][hit->shell_id].flip();
      }
    }
    commands.clear();
    const double now_s = range.settings.time_s(battle.state().tick);
    for (const Ship& ship : battle.state().ships) {
      const CoordinateFrame frame = CoordinateFrame(ship.pose).turned(
          pivot_m, ship.turrets.empty() ? 0 : ship.turrets[0].turn_rad);
      for (const Shell& shell : battle.state().shells) {
        const Vec3 at_m = arc_of(shell.leg, 1).position_m(share_of(shell.leg, now_s));
        const bool enclosed = hulls[ship.id - 1].encloses(frame.ship_from_world(at_m));
        tally.on_the_wrong_side += enclosed != inside[ship.id - 1][shell.id] ? 1 : 0;
      }
    }
  } while (!battle.state().shells.empty());
}

Tally bounce_in_many_hulls(Trial trial) {
  Tally tally;
  const long shells = trials(20'000);
  for (trial.seed = 0; trial.seed < 10; ++trial.seed) bounce(trial, shells / 10, tally);
  EXPECT_GT(tally.hits, shells);
  EXPECT_EQ(tally.same_spot_twice, 0);
  return tally;
}

const Drift under_way{{9, 0, 12}, 0.1};

// This fails if the path to the waypoint before a plate is not itself tested.
TEST(Containment, NoShellBouncesOutOfAHullAtRest) {
  const Tally tally = bounce_in_many_hulls({});
  EXPECT_EQ(tally.penetrations, 0);
  EXPECT_EQ(tally.on_the_wrong_side, 0);
}

TEST(Containment, NoShellBouncesOutOfAHullUnderWay) {
  EXPECT_EQ(bounce_in_many_hulls({.drifts = {under_way}}).on_the_wrong_side, 0);
}

// This fails if a shell may bounce off a plate microns behind one that it has just gone through.
TEST(Containment, EveryChangeOfSidesIsAPenetration) {
  for (const Drift& drift : {Drift{}, under_way}) {
    const Tally tally = bounce_in_many_hulls({.thin_share = 0.4, .drifts = {drift}});
    EXPECT_GT(tally.penetrations, 1000);
    EXPECT_EQ(tally.on_the_wrong_side, 0);
  }
}

TEST(Containment, HoldsForShellsThatTurnInPlates) {
  const Tally tally =
      bounce_in_many_hulls({.thin_share = 0.4, .drifts = {under_way}, .ruleset = "detailed"});
  EXPECT_GT(tally.penetrations, 1000);
  EXPECT_EQ(tally.on_the_wrong_side, 0);
}

TEST(Containment, HoldsForATurretThatTurnsOnAShipUnderWay) {
  for (const double thin_share : {0.0, 0.4}) {
    const Trial trial{.thin_share = thin_share, .drifts = {under_way}, .traverse_dps = 35};
    EXPECT_EQ(bounce_in_many_hulls(trial).on_the_wrong_side, 0);
  }
}

TEST(Containment, HoldsForEachOfSeveralShipsThatOverlap) {
  const Trial trial{.thin_share = 0.6, .drifts = {under_way, {{-4, 0, 2}, -1}, {}}};
  EXPECT_EQ(bounce_in_many_hulls(trial).on_the_wrong_side, 0);
}

}  // namespace
}  // namespace broadside::test
