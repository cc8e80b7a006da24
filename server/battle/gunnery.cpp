#include "server/battle/gunnery.hpp"

#include "ballistics/aiming.hpp"
#include "ballistics/math.hpp"
#include "server/battle/leg.hpp"
#include "server/battle/turrets.hpp"

namespace broadside {
namespace {

// The indices of the turrets that can fire, or else what keeps the readiest of them from it.
std::variant<std::vector<std::size_t>, Refusal> ready_turrets(const Ship& ship,
                                                              const FireSalvo& salvo,
                                                              const Frame& frame,
                                                              const Books& books) {
  const std::vector<Turret>& turrets = books.class_of(ship).turrets;
  const Vec3 target_in_ship_m = frame.ship_from_world(salvo.aim_point_m);
  std::vector<std::size_t> ready;
  bool any_works = false;
  bool any_is_loaded = false;
  for (std::size_t i = 0; i < turrets.size(); ++i) {
    if (turrets[i].battery != salvo.battery || !is_in_action(turrets[i], ship)) continue;
    any_works = true;
    if (books.state.tick < ship.turrets[i].loaded_at_tick) continue;
    any_is_loaded = true;
    const double off_rad = off_target_rad(turrets[i], ship.turrets[i].turn_rad, target_in_ship_m);
    if (off_rad <= radians(books.rules().on_target_deg)) ready.push_back(i);
  }
  if (!ready.empty()) return ready;
  return any_is_loaded ? Refusal::not_on_target
         : any_works   ? Refusal::reloading
                       : Refusal::out_of_action;
}

void show_flash(Exposure& exposure, double range_m, const Books& books) {
  const double now_s = books.tick_start_s();
  exposure.flash_m = std::max(range_m, now_s < exposure.flash_until_s ? exposure.flash_m : 0);
  exposure.flash_until_s = now_s + books.rules().flash_spotting_s;
}

}  // namespace

std::vector<FlightState> lay_guns(const Battery& battery, std::span<const Vec3> muzzles_m,
                                  const ShellModel& shell, Vec3 aim_point_m, double range_m,
                                  SalvoKey key) {
  const double speed_mps = shell.type().muzzle_speed_mps;
  const AimSolution true_shot = aim_at(shell.flight(), {muzzles_m[0], speed_mps}, aim_point_m);
  if (!true_shot.in_range) return {};
  const Ellipse ellipse = dispersion_ellipse(battery.dispersion, range_m, battery.range_max_m);
  std::vector<FlightState> launches;
  for (const Vec3 muzzle_m : muzzles_m) {
    Random random(key.seed, Purpose::dispersion, {key.first_shell_id + launches.size()});
    const Vec3 offset_m = dispersion_offset_m(ellipse, battery.dispersion.sigma,
                                              true_shot.arrival.velocity_mps, random);
    // At the very limit of its reach, a gun sends its shell as near to this point as it can.
    launches.push_back(
        {muzzle_m,
         aim_at(shell.flight(), {muzzle_m, speed_mps}, aim_point_m + offset_m).velocity_mps});
  }
  return launches;
}

bool has_room_for_shells(std::size_t count, const Books& books) {
  return books.state.shells.size() + count <= books.settings.shells_max;
}

ShellId launch(const LaunchShell& shot, const Books& books) {
  MatchState& state = books.state;
  const ShellId id = ++state.shells_fired;
  const double time_s = std::clamp(shot.at_s, books.tick_start_s(), books.tick_end_s());
  const FlightState from{shot.from_m, shot.velocity_mps};
  state.shells.push_back(
      {.id = id,
       .shell_type = shot.shell_type,
       .owner_id = shot.owner_id,
       .medium = shot.from_m.y < 0 ? Medium::unknown : Medium::air,
       .deadline_s = time_s + books.rules().shell_lifetime_s / books.settings.time_scale,
       .leg = leg_from(time_s, from),
       .launched_s = time_s,
       .launch = from});
  if (shot.owner_id != no_ship) ++state.ships[shot.owner_id - 1].score.shells_fired;
  books.events.push_back(
      {state.tick, time_s,
       ShellFired{id, shot.shell_type, shot.owner_id, shot.from_m, shot.velocity_mps}});
  return id;
}

Receipt fire_salvo(Ship& ship, const FireSalvo& salvo, const ShellModel& shell,
                   const Books& books) {
  const ShipClass& ship_class = books.class_of(ship);
  const Battery& battery = ship_class.batteries[salvo.battery];
  const double range_m = level_length(salvo.aim_point_m - ship.pose.position_m);
  if (range_m > battery.range_max_m) return {Refusal::out_of_range};
  const Frame frame(ship.pose);
  const auto readiness = ready_turrets(ship, salvo, frame, books);
  if (const auto* refusal = std::get_if<Refusal>(&readiness)) return {*refusal};

  const auto& ready = std::get<std::vector<std::size_t>>(readiness);
  std::vector<Vec3> muzzles_m;
  for (const std::size_t i : ready) {
    const Frame trained = frame.turned(ship_class.turrets[i].pivot_m, ship.turrets[i].turn_rad);
    for (const Vec3 muzzle_m : ship_class.turrets[i].muzzles_m) {
      muzzles_m.push_back(trained.world_from_ship(muzzle_m));
    }
  }
  if (!has_room_for_shells(muzzles_m.size(), books)) return {Refusal::too_many_shells};
  const ShellId first_id = books.state.shells_fired + 1;
  const std::vector<FlightState> launches = lay_guns(battery, muzzles_m, shell, salvo.aim_point_m,
                                                     range_m, {books.settings.seed, first_id});
  if (launches.empty()) return {Refusal::out_of_range};

  for (const auto& [muzzle_m, velocity_mps] : launches) {
    launch({salvo.shell_type, ship.id, muzzle_m, velocity_mps}, books);
  }
  for (const std::size_t i : ready) {
    ship.turrets[i].loaded_at_tick = books.tick_after(battery.reload_s * ship.reload_scale);
  }
  show_flash(ship.exposure, battery.range_max_m, books);
  return {.id = first_id};
}

}  // namespace broadside
