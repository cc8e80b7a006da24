#include "tests/benchmarks/tick/scene.hpp"

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"

namespace broadside::bench {
namespace {

constexpr ShipId ships = 24;

// The ships stand 1.5 km apart and sail at 15 m/s, each on a circle of its own.
Pose pose_at(ShipId id, double time_s) {
  const double radius_m = (id % 2 == 0 ? 1 : -1) * (800 + 200.0 * id);
  const double yaw_rad = id + 15 * time_s / radius_m;
  const ShipId row = (id - 1) / 6;
  const Vec3 start_m{1500.0 * (id % 6), 0, 1500.0 * row};
  return {start_m + Vec3{std::cos(id) - std::cos(yaw_rad), 0, std::sin(yaw_rad) - std::sin(id)} *
                        radius_m,
          yaw_rad};
}

const ShipClass& class_of(ShipId id, const Catalog& catalog) {
  return catalog.ship_classes[id % catalog.ship_classes.size()];
}

}  // namespace

Scene::Scene(std::shared_ptr<const Catalog> catalog, const Rules& rules, double flight_s,
             double drop_m)
    : catalog_(std::move(catalog)),
      settings_{.rules = rules},
      shell_type_(catalog_->ship_classes.at(0).batteries.at(0).shell_types.at(0)),
      flight_s_(flight_s) {
  const FlightModel model = ShellModel(shell(), settings_.rules).flight();
  const Gun gun{{0, drop_m, 0}, shell().muzzle_speed_mps};
  double range_m = gun.muzzle_speed_mps * flight_s;
  for (int round = 0; round < 5; ++round)
    range_m *= flight_s / aim_at(model, gun, {0, 0, range_m}).flight_s;
  launch_ = {{0, drop_m, -range_m}, aim_at(model, gun, {0, 0, range_m}).velocity_mps};
}

std::vector<ArmorCollider> Scene::colliders(std::uint32_t tick) const {
  const double start_s = settings_.time_s(tick);
  const double end_s = settings_.time_s(tick + 1);
  std::vector<ArmorCollider> colliders;
  for (ShipId id = 1; id <= ships; ++id) {
    colliders.emplace_back(id, class_of(id, *catalog_), pose_at(id, start_s), pose_at(id, end_s),
                           start_s, end_s);
  }
  return colliders;
}

std::vector<FlightState> Scene::launches(std::uint32_t tick, std::size_t count) const {
  std::vector<CoordinateFrame> targets;
  for (ShipId id = 1; id <= ships; ++id)
    targets.emplace_back(pose_at(id, settings_.time_s(tick) + flight_s_));

  Random random(1, Purpose::dispersion, {tick});
  std::vector<FlightState> shells(count);
  for (FlightState& shell : shells) {
    const auto id = static_cast<ShipId>(1 + random.bits() % ships);
    // Aims anywhere in the lower half of the ship above water, so most shells hit and some fly
    // past.
    const auto [low, high] = class_of(id, *catalog_).armor.bounds();
    const Vec3 aim_m{random.uniform(low.x, high.x), random.uniform(0.5, high.y / 2),
                     random.uniform(low.z, high.z)};
    const CoordinateFrame bearing(
        {targets[id - 1].world_from_ship(aim_m), random.uniform(0, radians(360))});
    shell = {bearing.world_from_ship(launch_.position_m),
             bearing.turn_to_world(launch_.velocity_mps)};
  }
  return shells;
}

}  // namespace broadside::bench
