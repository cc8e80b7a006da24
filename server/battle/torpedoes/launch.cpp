#include "server/battle/torpedoes/launch.hpp"

#include <algorithm>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/battle/gunnery/blind_sectors.hpp"
#include "server/battle/gunnery/salvo.hpp"

namespace broadside {
namespace {

// A counter would tell a team how many launches it has not seen, so the id is drawn at random.
TorpedoId new_id(ShipId owner_id, const TickContext& context) {
  Random random(context.settings.seed, Purpose::torpedo_id, {owner_id, context.state.tick});
  const auto is_free = [&](TorpedoId id) {
    return id != 0 && std::ranges::count(context.state.torpedoes, id, &Torpedo::id) == 0;
  };
  // The tubes of one turret launch in one tick, and each starts farther along the stream.
  for (const Torpedo& earlier : context.state.torpedoes) {
    if (earlier.owner_id == owner_id && earlier.launched_s == context.tick_start_s()) random.bits();
  }
  TorpedoId id = 0;
  while (!is_free(id)) id = static_cast<TorpedoId>(random.bits());
  return id;
}

Vec3 level_heading(double yaw_rad) {
  const math::SinCos yaw = math::sin_cos(yaw_rad);
  return {yaw.sin, 0, yaw.cos};
}

bool points_at_own_ship(const Ship& ship, const ShipClass& ship_class, std::size_t index) {
  const Turret& turret = ship_class.turrets[index];
  const double turn_rad = ship.turrets[index].turn_rad;
  const CoordinateFrame trained = CoordinateFrame().turned(turret.pivot_m, turn_rad);
  return std::ranges::any_of(turret.muzzles_m, [&](Vec3 muzzle_m) {
    return is_line_of_fire_blocked(ship_class, index, ship.turrets,
                                   trained.world_from_ship(muzzle_m),
                                   level_heading(turret.rest_rad + turn_rad));
  });
}

}  // namespace

bool has_room_for_torpedoes(std::size_t count, const TickContext& context) {
  return context.state.torpedoes.size() + count <= torpedoes_max;
}

TorpedoId launch(const LaunchTorpedo& order, const TickContext& context) {
  const ShellType& type = context.catalog.shell_types[order.shell_type];
  Torpedo torpedo{.id = new_id(order.owner_id, context),
                  .shell_type = order.shell_type,
                  .owner_id = order.owner_id,
                  .launched_s = context.tick_start_s(),
                  .from_m = {order.from_m.x, -type.torpedo.depth_m, order.from_m.z},
                  .velocity_mps = level_heading(order.yaw_rad) * type.muzzle_speed_mps};
  if (order.owner_id != no_ship) {
    Ship& owner = context.state.ship(order.owner_id);
    ++owner.score.torpedoes_launched;
    torpedo.team = owner.team;
    torpedo.damage_scale = modifiers_of(owner).damage_scale;
  }
  torpedo.seen_by = context.settings.fog_of_war ? Teams::only(torpedo.team) : Teams::all();
  context.state.torpedoes.push_back(torpedo);
  context.emit(torpedo.launched_s, launch_of(torpedo));
  return torpedo.id;
}

Receipt fire_tubes(Ship& ship, const FireSalvo& salvo, const TickContext& context) {
  const ShipClass& ship_class = context.class_of(ship);
  const CoordinateFrame frame(ship.pose);
  const auto readiness = ready_turrets(ship, salvo, frame, context);
  if (const auto* refusal = std::get_if<Refusal>(&readiness)) return {*refusal};
  const auto& ready = std::get<std::vector<std::size_t>>(readiness);
  const auto clear = std::ranges::find_if_not(
      ready, [&](std::size_t index) { return points_at_own_ship(ship, ship_class, index); });
  if (clear == ready.end()) return {Refusal::blind_sector};
  const Turret& turret = ship_class.turrets[*clear];
  TurretState& state = ship.turrets[*clear];
  if (!has_room_for_torpedoes(turret.muzzles_m.size(), context)) return {Refusal::too_many_shells};

  const Battery& battery = ship_class.batteries[salvo.battery];
  const CoordinateFrame trained = frame.turned(turret.pivot_m, state.turn_rad);
  const Vec3 sight_m = salvo.aim_point_m - frame.world_from_ship(turret.pivot_m);
  const double bearing_rad = math::atan2(sight_m.x, sight_m.z);
  double steps = -static_cast<double>(turret.muzzles_m.size() - 1) / 2;
  for (const Vec3 muzzle_m : turret.muzzles_m) {
    launch(LaunchTorpedo{salvo.shell_type, ship.id, trained.world_from_ship(muzzle_m),
                         bearing_rad + steps * radians(battery.spread_deg)},
           context);
    steps += 1;
  }
  state.loaded_at_tick = context.tick_after(battery.reload_s * modifiers_of(ship).reload_scale);
  return {};
}

TorpedoSeen launch_of(const Torpedo& torpedo) {
  return {torpedo.id,   torpedo.shell_type, torpedo.owner_id,
          torpedo.team, torpedo.from_m,     torpedo.velocity_mps};
}

TorpedoSeen sighting_of(const Torpedo& torpedo, double time_s) {
  return {torpedo.id,   torpedo.shell_type,         no_ship,
          torpedo.team, torpedo.position_m(time_s), torpedo.velocity_mps,
          true};
}

}  // namespace broadside
