#include "server/analysis/sweep/shot_simulator.hpp"

#include "server/battle/battle.hpp"

namespace broadside {
namespace {

double radius_about_m(const ShipClass& ship, Vec3 center_m) {
  constexpr double margin_m = 1;
  const Box bounds = joined(armor_bounds(ship), hull_bounds(ship));
  const Vec3 low_m = center_m - bounds.min_m;
  const Vec3 high_m = bounds.max_m - center_m;
  return level_length({std::max(low_m.x, high_m.x), 0, std::max(low_m.z, high_m.z)}) + margin_m;
}

}  // namespace

void SimulatedShot::add(const Event& event) {
  ShotRecord::add(event);
  const auto* changed = std::get_if<CompartmentChanged>(&event.what);
  if (changed == nullptr || changed->shell_id != shell_id) return;
  if (changed->change == CompartmentChange::fire_started) fire = changed->compartment;
}

ShotSimulator::ShotSimulator(const Engagement& engagement)
    : engagement_(engagement),
      radius_m_(radius_about_m(engagement.ship(), engagement.aim_in_ship_m)) {}

// Neither air, water nor a skip ever adds to a shell's level speed.
double ShotSimulator::clear_ticks(const Shell& shell, std::uint32_t tick) const {
  const BattleSettings& settings = engagement_.settings;
  const auto& [position_m, velocity_mps] = shell.leg.start;
  const double clear_s =
      (level_length(position_m) - radius_m_) / level_length(velocity_mps) / settings.time_scale;
  return (shell.leg.start_s + clear_s - settings.time_s(tick)) * settings.tick_hz;
}

bool ShotSimulator::has_left(const Shell& shell) const {
  const auto& [position_m, velocity_mps] = shell.leg.start;
  return level_length(position_m) > radius_m_ &&
         position_m.x * velocity_mps.x + position_m.z * velocity_mps.z > 0;
}

Volley ShotSimulator::approach(std::span<const FlightState> launches, ShellId first_id) const {
  // A battle creates shells only by running a tick. They are launched at its very end, so they do
  // not move.
  std::vector<Command> commands;
  commands.reserve(launches.size());
  for (const FlightState& launch : launches) {
    commands.emplace_back(LaunchShell{.shell_type = engagement_.shell_type,
                                      .from_m = launch.position_m,
                                      .velocity_mps = launch.velocity_mps,
                                      .at_s = engagement_.settings.time_s(1)});
  }
  Battle battle(engagement_.settings, engagement_.catalog, {.shells_fired = first_id - 1});
  battle.step(commands);

  const BattleState& state = battle.state();
  while (!state.shells.empty()) {
    double ticks = engagement_.settings.tick_hz * engagement_.settings.rules.shell_lifetime_s;
    for (const Shell& shell : state.shells) ticks = std::min(ticks, clear_ticks(shell, state.tick));
    if (ticks < 1) break;
    for (; ticks >= 1 && !state.shells.empty(); --ticks) battle.step();
  }
  return {state.tick, state.shells};
}

std::vector<Ship> ShotSimulator::place_target(double angle_deg) const {
  Battle battle(engagement_.settings, engagement_.catalog);
  const Command spawn = engagement_.target(angle_deg);
  battle.step({&spawn, 1});
  return battle.state().ships;
}

SimulatedShot ShotSimulator::finish(const Shell& shell, std::uint32_t tick,
                                    const std::vector<Ship>& ships) const {
  Battle battle(engagement_.settings, engagement_.catalog,
                {.tick = tick, .shells_fired = shell.id, .ships = ships, .shells = {shell}});
  // So far it has met no ship, so only the sea can have armed its fuze or made it skip.
  SimulatedShot record;
  record.shell_id = shell.id;
  record.entered_water = shell.fuze_armed || shell.ricochets > 0;
  while (!battle.state().shells.empty()) {
    // An overpenetration is counted only when the shell ends, however far off that is.
    const Shell& flying = battle.state().shells.front();
    if (flying.entries.empty() && has_left(flying)) break;
    for (const Event& event : battle.step().events) record.add(event);
  }
  return record;
}

}  // namespace broadside
