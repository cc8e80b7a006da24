#include "server/battle/shells/hit_finder.hpp"

#include <algorithm>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "server/battle/shells/contact.hpp"
#include "server/battle/shells/leg.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

// A ship that mostly holds its course, but sometimes speeds up, spins or teleports.
struct ErraticShip {
  Pose pose;
  Vec3 velocity_mps;
  Vec3 turn_rad_per_s;
  std::array<TurretState, 1> turrets;
  double traverse_rad_per_s = 0;

  ArmorCollider step(ShipId id, const ShipClass& ship_class, double start_s, double end_s,
                     Random& random) {
    if (random.uniform() < 0.02) {
      const double scale = random.uniform() < 0.1 ? 15 : 1;
      velocity_mps = point_within({20, 1, 20}, random) * scale;
      turn_rad_per_s = point_within({0.02, 0.2, 0.05}, random) * scale;
      traverse_rad_per_s = random.uniform(-0.4, 0.4) * scale;
    }
    if (random.uniform() < 0.003) pose.position_m = point_within({150, 0, 150}, random);
    const Pose before = pose;
    const double tick_s = end_s - start_s;
    pose = {pose.position_m + velocity_mps * tick_s, pose.yaw_rad + turn_rad_per_s.y * tick_s,
            pose.pitch_rad + turn_rad_per_s.x * tick_s, pose.roll_rad + turn_rad_per_s.z * tick_s};
    turrets[0] = {turrets[0].turn_rad + traverse_rad_per_s * tick_s, turrets[0].turn_rad};
    return {id, ship_class, before, pose, start_s, end_s, turrets};
  }
};

// Tests the armor with no culling.
bool meets_armor(const ArmorCollider& collider, const Waypoint& from, const Waypoint& to) {
  std::vector<Crossing> crossings;
  return std::ranges::any_of(std::array<ArmorPart, 2>{hull_part, 0}, [&](ArmorPart part) {
    collider.armor(part).find_crossings(
        {collider.frame_at(from.time_s, part).ship_from_world(from.point_m),
         collider.frame_at(to.time_s, part).ship_from_world(to.point_m)},
        crossings);
    return !crossings.empty();
  });
}

bool is_eventful(const Shell& shell, std::span<const ArmorCollider> colliders, const Island& island,
                 const Substep& substep) {
  const Leg& leg = shell.leg;
  if (leg.start_s >= substep.end_s()) return false;
  const auto at = [&](double time_s) {
    return Waypoint{time_s, arc_of(leg, substep.time_scale()).position_m(share_of(leg, time_s))};
  };
  const Waypoint from = at(std::max(leg.start_s, substep.start_s()));
  const Waypoint to = at(substep.end_s());
  const bool hits = std::ranges::any_of(colliders, [&](const ArmorCollider& collider) {
    return collider.ship_id() != shell.owner_id && meets_armor(collider, from, to);
  });
  RC_ASSERT(hits != Obstacles(colliders, shell.owner_id).contacts(from, to).empty());
  return hits || shell.deadline_s <= to.time_s || to.point_m.y < 0 ||
         island.first_crossing({from.point_m, to.point_m});
}

RC_GTEST_PROP(HitFinder, PicksJustTheShellsThatTestingEverySegmentWould, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const BattleSettings settings{.tick_hz = std::exp(random.uniform(1.7, 4.5)),
                                .time_scale = std::exp(random.uniform(-1, 2))};
  const std::vector<ShellType> types{ap_shell(), ap_shell(arcade_guns[4])};
  const ShellModels shell_models(types, settings.rules);
  static const ShipClass ship_class{
      .armor = ExactMesh(box({0, 8, 30}, {15, 15, 100})),
      .plates = {{"hull", 20}},
      .turrets = {{.pivot_m = {0, 0, 60}, .armor = ExactMesh(box({0, 30, 80}, {4, 6, 40}))}}};
  const Island island(mountain({500, 0, 300}, 300, 50, random));
  std::vector<ErraticShip> ships(5);
  for (ErraticShip& ship : ships)
    ship.pose = {point_within({400, 0, 400}, random), random.uniform(0, 7)};

  HitFinder finder;
  const Map map{.islands = {island}};
  finder.watch_land(map);
  std::vector<Shell> shells;
  std::vector<ArmorCollider> colliders;
  for (std::uint32_t tick = 0; tick < 120; ++tick) {
    const double start_s = settings.time_s(tick);
    const double end_s = settings.time_s(tick + 1);
    colliders.clear();
    for (ShipId id = 1; id <= std::min<std::size_t>(ships.size(), 2 + tick / 20); ++id) {
      colliders.push_back(ships[id - 1].step(id, ship_class, start_s, end_s, random));
    }
    for (int i = 0; i < 4; ++i) {
      const Vec3 from_m = point_within({700, 30, 700}, random) + Vec3{0, 30, 0};
      const Vec3 aim_m = ships[i].pose.position_m + point_within({60, 40, 60}, random);
      const double at_s = random.uniform(start_s, end_s);
      shells.push_back(
          {.shell_type = static_cast<std::uint32_t>(i % 2),
           .owner_id = static_cast<ShipId>(random.bits() % 3),
           .deadline_s = at_s + random.uniform(0, 8) / settings.time_scale,
           .leg = leg_from(at_s, {from_m, direction(aim_m - from_m) * random.uniform(50, 1500)})});
    }

    Substep substep(settings, tick);
    finder.watch(colliders, substep);
    for (; substep.start_s() < end_s; substep.next()) {
      const auto picked = finder.advance(shells, shell_models, substep);
      std::vector<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < shells.size(); ++i) {
        if (is_eventful(shells[i], colliders, island, substep)) expected.push_back(i);
      }
      RC_ASSERT(std::vector(picked.begin(), picked.end()) == expected);
      finder.remove(shells, expected);
    }
  }
  RC_ASSERT(finder.segments_tested() > 0U);
}

}  // namespace
}  // namespace broadside::test
