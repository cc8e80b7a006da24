#include "server/battle/gunnery/salvo.hpp"

#include "ballistics/aiming.hpp"
#include "ballistics/math.hpp"
#include "server/battle/catalog/ship_bounds.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/battle/gunnery/blind_sectors.hpp"
#include "server/battle/gunnery/turrets.hpp"
#include "server/battle/shells/contact.hpp"
#include "server/battle/shells/leg.hpp"

namespace broadside {
namespace {

// Beyond the turret's own tolerance, its guns may converge by this much on a near point.
constexpr double convergence_max_deg = 2;

bool is_too_close(const Turret& turret, double turn_rad, Vec3 target_in_ship_m,
                  const Rules& rules) {
  const Vec3 target_m =
      CoordinateFrame().turned(turret.pivot_m, turn_rad).ship_from_world(target_in_ship_m);
  return std::ranges::any_of(turret.muzzles_m, [&](Vec3 muzzle_m) {
    const Vec3 sight_m = target_m - muzzle_m;
    const double off_rad = nearest_turn_rad(math::atan2(sight_m.x, sight_m.z) - turret.rest_rad, 0);
    return std::abs(off_rad) > radians(rules.on_target_deg + convergence_max_deg);
  });
}

// Returns the reason, if there is one, why a turret cannot make these launches.
std::optional<Refusal> obstruction(const Ship& ship, std::size_t index,
                                   const CoordinateFrame& frame,
                                   std::span<const FlightState> launches,
                                   const TickContext& context) {
  const ShipClass& ship_class = context.class_of(ship);
  const Turret& turret = ship_class.turrets[index];
  for (const auto& [muzzle_m, velocity_mps] : launches) {
    const Vec3 heading = frame.turn_to_ship(direction(velocity_mps));
    const double elevation_deg = degrees(math::atan2(heading.y, level_length(heading)));
    if (elevation_deg < turret.elevation_min_deg || elevation_deg > turret.elevation_max_deg) {
      return Refusal::elevation_limit;
    }
    if (is_line_of_fire_blocked(ship_class, index, ship.turrets, frame.ship_from_world(muzzle_m),
                                heading)) {
      return Refusal::blind_sector;
    }
  }
  return std::nullopt;
}

// A battery's range and dispersion under its ship's modifiers.
Battery as_modified(const Battery& battery, const Ship& ship) {
  Battery modified{.range_max_m = std::max(battery.range_max_m, gun_range_m(ship, battery)),
                   .dispersion = battery.dispersion};
  const double scale = modifiers_of(ship).dispersion_scale;
  modified.dispersion.slope *= scale;
  modified.dispersion.base_m *= scale;
  return modified;
}

// Aims the guns of these turrets, and removes the turrets that cannot fire. Dispersion is drawn by
// shell id, so the remaining guns are then aimed again.
std::variant<std::vector<FlightState>, Refusal> aim_turrets(std::vector<std::size_t>& turrets,
                                                            const Ship& ship,
                                                            const FireSalvo& salvo,
                                                            const ShellModel& shell,
                                                            const TickContext& context) {
  const ShipClass& ship_class = context.class_of(ship);
  const CoordinateFrame frame(ship.pose);
  Refusal refusal = Refusal::too_close;
  std::erase_if(turrets, [&](std::size_t i) {
    return is_too_close(ship_class.turrets[i], ship.turrets[i].turn_rad,
                        frame.ship_from_world(salvo.aim_point_m), context.rules());
  });
  while (!turrets.empty()) {
    std::vector<Vec3> muzzles_m;
    for (const std::size_t i : turrets) {
      const CoordinateFrame trained =
          frame.turned(ship_class.turrets[i].pivot_m, ship.turrets[i].turn_rad);
      for (const Vec3 muzzle_m : ship_class.turrets[i].muzzles_m) {
        muzzles_m.push_back(trained.world_from_ship(muzzle_m));
      }
    }
    std::vector<FlightState> launches =
        aim_guns(as_modified(ship_class.batteries[salvo.battery], ship), muzzles_m, shell,
                 salvo.aim_point_m, level_length(salvo.aim_point_m - ship.pose.position_m),
                 {context.settings.seed, context.state.shells_fired + 1});
    if (launches.empty()) return Refusal::out_of_range;

    std::vector<std::size_t> clear;
    std::span<const FlightState> rest = launches;
    for (const std::size_t i : turrets) {
      const std::size_t guns = ship_class.turrets[i].muzzles_m.size();
      if (const auto why = obstruction(ship, i, frame, rest.first(guns), context)) {
        refusal = *why;
      } else {
        clear.push_back(i);
      }
      rest = rest.subspan(guns);
    }
    if (clear.size() == turrets.size()) return launches;
    turrets = std::move(clear);
  }
  return refusal;
}

// Whether a barrel reaches into land or through another ship's armor.
bool is_barrel_obstructed(const Ship& ship, const Segment& barrel, const TickContext& context) {
  if (context.map() != nullptr && context.map()->meets_land(barrel)) return true;
  // At this time a collider's turrets have their current angles.
  const double now_s = context.tick_end_s();
  const double length_m = length(barrel.to_m - barrel.from_m);
  return std::ranges::any_of(context.state.ships, [&](const Ship& other) {
    if (other.sunk || other.id == ship.id) return false;
    const double apart_m = length(other.pose.position_m - barrel.to_m) - length_m;
    const ShipClass& ship_class = context.class_of(other);
    if (apart_m > 2 * mesh_size_max_m || apart_m > ship_class.bounds().armor_radius_m) return false;
    const ArmorCollider collider(other.id, ship_class, other.pose, other.pose,
                                 context.tick_start_s(), now_s, other.turrets);
    return !Obstacles({&collider, 1}, ship.id)
                .contacts({now_s, barrel.from_m}, {now_s, barrel.to_m})
                .empty();
  });
}

// The point on a gun's axis that is nearest to its turret's pivot, with the turret at rest.
Vec3 breech_m(const Turret& turret, Vec3 muzzle_m) {
  const math::SinCos rest = math::sin_cos(turret.rest_rad);
  const Vec3 along{rest.sin, 0, rest.cos};
  return muzzle_m - along * std::max(0.0, dot(muzzle_m - turret.pivot_m, along));
}

void show_flash(Exposure& exposure, double range_m, const TickContext& context) {
  const double now_s = context.tick_start_s();
  exposure.flash_m = std::max(range_m, now_s < exposure.flash_until_s ? exposure.flash_m : 0);
  exposure.flash_until_s = now_s + context.rules().flash_spotting_s;
}

}  // namespace

std::variant<std::vector<std::size_t>, Refusal> ready_turrets(const Ship& ship,
                                                              const FireSalvo& salvo,
                                                              const CoordinateFrame& frame,
                                                              const TickContext& context) {
  const std::vector<Turret>& turrets = context.class_of(ship).turrets;
  const Vec3 target_in_ship_m = frame.ship_from_world(salvo.aim_point_m);
  std::vector<std::size_t> ready;
  bool any_works = false;
  bool any_is_loaded = false;
  for (std::size_t i = 0; i < turrets.size(); ++i) {
    if (turrets[i].battery != salvo.battery || !is_in_action(turrets[i], ship)) continue;
    any_works = true;
    if (context.state.tick < ship.turrets[i].loaded_at_tick) continue;
    any_is_loaded = true;
    const double off_rad = off_target_rad(turrets[i], ship.turrets[i].turn_rad, target_in_ship_m);
    if (off_rad <= radians(context.rules().on_target_deg)) ready.push_back(i);
  }
  if (!ready.empty()) return ready;
  return any_is_loaded ? Refusal::not_on_target
         : any_works   ? Refusal::reloading
                       : Refusal::out_of_action;
}

double gun_range_m(const Ship& ship, const Battery& battery) {
  return battery.range_max_m * modifiers_of(ship).range_scale;
}

std::vector<FlightState> aim_guns(const Battery& battery, std::span<const Vec3> muzzles_m,
                                  const ShellModel& shell, Vec3 aim_point_m, double range_m,
                                  SalvoKey key) {
  const double speed_mps = shell.type().muzzle_speed_mps;
  const AimSolution true_shot = aim_at(shell.flight(), {muzzles_m[0], speed_mps}, aim_point_m);
  if (!true_shot.in_range) return {};
  const Ellipse ellipse = dispersion_ellipse(battery.dispersion, range_m, battery.range_max_m);
  std::vector<AimProblem> problems;
  problems.reserve(muzzles_m.size());
  for (const Vec3 muzzle_m : muzzles_m) {
    Random random(key.seed, Purpose::dispersion, {key.first_shell_id + problems.size()});
    const Vec3 offset_m = dispersion_offset_m(ellipse, battery.dispersion.sigma,
                                              true_shot.arrival.velocity_mps, random);
    // If this point is just out of range, the gun sends its shell as near to it as it can.
    problems.push_back({&shell.flight(), {muzzle_m, speed_mps}, aim_point_m + offset_m});
  }
  std::vector<FlightState> launches;
  launches.reserve(muzzles_m.size());
  for (const AimSolution& solution : aim_all(problems)) {
    launches.push_back({muzzles_m[launches.size()], solution.velocity_mps});
  }
  return launches;
}

bool has_room_for_shells(std::size_t count, const TickContext& context) {
  return context.state.shells.size() + count <= context.settings.shells_max;
}

ShellId launch(const LaunchShell& shot, const TickContext& context) {
  BattleState& state = context.state;
  const ShellId id = ++state.shells_fired;
  const double time_s = std::clamp(shot.at_s, context.tick_start_s(), context.tick_end_s());
  const FlightState from{shot.from_m, shot.velocity_mps};
  state.shells.push_back(
      {.id = id,
       .shell_type = shot.shell_type,
       .owner_id = shot.owner_id,
       .medium = shot.from_m.y < 0 ? Medium::unknown : Medium::air,
       .deadline_s = time_s + context.rules().shell_lifetime_s / context.settings.time_scale,
       .leg = leg_from(time_s, from),
       .launched_s = time_s,
       .launch = from});
  if (shot.owner_id != no_ship) {
    Ship& owner = state.ship(shot.owner_id);
    ++owner.score.shells_fired;
    state.shells.back().damage_scale = modifiers_of(owner).damage_scale;
  }
  context.emit(time_s,
               ShellFired{id, shot.shell_type, shot.owner_id, shot.from_m, shot.velocity_mps});
  return id;
}

Receipt fire_salvo(Ship& ship, const FireSalvo& salvo, const ShellModel& shell,
                   const TickContext& context) {
  const ShipClass& ship_class = context.class_of(ship);
  const Battery& battery = ship_class.batteries[salvo.battery];
  const double range_m = level_length(salvo.aim_point_m - ship.pose.position_m);
  if (range_m > gun_range_m(ship, battery)) return {Refusal::out_of_range};
  const CoordinateFrame frame(ship.pose);
  auto readiness = ready_turrets(ship, salvo, frame, context);
  if (const auto* refusal = std::get_if<Refusal>(&readiness)) return {*refusal};
  auto& turrets = std::get<std::vector<std::size_t>>(readiness);
  const auto aimed = aim_turrets(turrets, ship, salvo, shell, context);
  if (const auto* refusal = std::get_if<Refusal>(&aimed)) return {*refusal};
  const auto& launches = std::get<std::vector<FlightState>>(aimed);
  if (!has_room_for_shells(launches.size(), context)) return {Refusal::too_many_shells};

  const ShellId first_id = context.state.shells_fired + 1;
  auto next = launches.begin();
  for (const std::size_t i : turrets) {
    const Turret& turret = ship_class.turrets[i];
    const CoordinateFrame trained = frame.turned(turret.pivot_m, ship.turrets[i].turn_rad);
    for (const Vec3 muzzle_m : turret.muzzles_m) {
      // If the barrel reaches through something, the shell starts at the breech so as to hit it.
      const Segment barrel{trained.world_from_ship(breech_m(turret, muzzle_m)), next->position_m};
      const Vec3 from_m = is_barrel_obstructed(ship, barrel, context) ? barrel.from_m : barrel.to_m;
      launch(LaunchShell{salvo.shell_type, ship.id, from_m, (next++)->velocity_mps}, context);
    }
    ship.turrets[i].loaded_at_tick =
        context.tick_after(battery.reload_s * modifiers_of(ship).reload_scale);
  }
  if (battery.kind == BatteryKind::guns)
    show_flash(ship.exposure, gun_range_m(ship, battery), context);
  return {.id = first_id};
}

}  // namespace broadside
