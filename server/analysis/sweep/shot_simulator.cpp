#include "server/analysis/sweep/shot_simulator.hpp"

#include "server/battle/shells/leg.hpp"

namespace broadside {
namespace {

constexpr double margin_m = 1;
constexpr std::size_t usual_plates = 4;  // Room for this many saves most reallocations.

double radius_about_m(const Box& bounds, Vec3 center_m) {
  const Vec3 low_m = center_m - bounds.min_m;
  const Vec3 high_m = bounds.max_m - center_m;
  return level_length({std::max(low_m.x, high_m.x), 0, std::max(low_m.z, high_m.z)}) + margin_m;
}

}  // namespace

void SimulatedShot::add(const Event& event) {
  if (std::holds_alternative<PlateHit>(event.what)) plates.reserve(usual_plates);
  ShotRecord::add(event);
  const auto* changed = std::get_if<CompartmentChanged>(&event.what);
  if (changed == nullptr || changed->shell_id != shell_id) return;
  if (changed->change == CompartmentChange::fire_started) fire = changed->compartment;
}

ShotSimulator::ShotSimulator(const Engagement& engagement)
    : engagement_(engagement),
      settings_(engagement.settings),
      model_(engagement.shell()),
      bounds_(joined(armor_bounds(engagement.ship()), hull_bounds(engagement.ship()))),
      radius_m_(radius_about_m(bounds_, engagement.aim_in_ship_m)) {
  settings_.rules.fragments = 0;  // They harm only modules, which no record tells of.
}

// Until this tick, a shell in the air only follows its leg, clear of the sea and the ship.
std::uint32_t ShotSimulator::next_eventful_tick(const Shell& shell,
                                                const CoordinateFrame& ship) const {
  const Leg& leg = shell.leg;
  const double padding_m =
      length(arc_of(leg, settings_.time_scale).sag_m()) + model_.width_m() + margin_m;
  const Vec3 from_m = leg.start.position_m;
  const Vec3 to_m = leg.end.position_m;
  if (shell.medium != Medium::air || from_m.y <= padding_m) return 0;
  double share = to_m.y < padding_m ? (from_m.y - padding_m) / (from_m.y - to_m.y) : 1;
  if (const auto near = bounds_.padded(padding_m).clip(
          {ship.ship_from_world(from_m), ship.ship_from_world(to_m)})) {
    share = std::min(share, near->from);
  }
  const double time_s = std::min(time_at(leg, share), shell.deadline_s - 1 / settings_.tick_hz);
  return static_cast<std::uint32_t>(std::max(0.0, time_s * settings_.tick_hz));
}

bool ShotSimulator::has_left(const Shell& shell, std::uint32_t tick) const {
  const auto [position_m, velocity_mps] =
      state_of(shell, model_, settings_.time_s(tick), settings_.time_scale);
  const Vec3 level_m{position_m.x, 0, position_m.z};
  return dot(level_m, level_m) > radius_m_ * radius_m_ && dot(level_m, velocity_mps) > 0;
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
                                      .at_s = settings_.time_s(1)});
  }
  Battle battle(settings_, engagement_.catalog, {.shells_fired = first_id - 1});
  battle.step(commands);

  // Neither air, water nor a skip ever adds to a shell's level speed.
  const auto clear_ticks = [&](const Shell& shell, std::uint32_t tick) {
    const auto& [position_m, velocity_mps] = shell.leg.start;
    const double clear_s =
        (level_length(position_m) - radius_m_) / level_length(velocity_mps) / settings_.time_scale;
    return (shell.leg.start_s + clear_s - settings_.time_s(tick)) * settings_.tick_hz;
  };
  const BattleState& state = battle.state();
  while (!state.shells.empty()) {
    double ticks = settings_.tick_hz * settings_.rules.shell_lifetime_s;
    for (const Shell& shell : state.shells) ticks = std::min(ticks, clear_ticks(shell, state.tick));
    if (ticks < 1) break;
    for (; ticks >= 1 && !state.shells.empty(); --ticks) battle.step();
  }
  return {state.tick, state.shells};
}

PlacedTarget ShotSimulator::place_target(double angle_deg) const {
  Battle battle(settings_, engagement_.catalog);
  const Command spawn = engagement_.target(angle_deg);
  battle.step({&spawn, 1});
  battle.step_every_shell();
  BattleState undamaged{.ships = battle.state().ships, .shells = {Shell{}}};
  return {CoordinateFrame(undamaged.ships.front().pose), std::move(undamaged), std::move(battle)};
}

SimulatedShot ShotSimulator::finish(const Shell& shell, std::uint32_t tick,
                                    PlacedTarget& target) const {
  // So far it has met no ship, so only the sea can have armed its fuze or made it skip.
  SimulatedShot record;
  record.shell_id = shell.id;
  record.entered_water = shell.fuze_armed || shell.ricochets > 0;

  tick = std::max(tick, next_eventful_tick(shell, target.frame));
  if (has_left(shell, tick)) return record;

  Battle& battle = target.battle;
  const auto resume_at = [&](std::uint32_t later_tick, const Shell& flying) {
    target.undamaged.tick = later_tick;
    target.undamaged.shells_fired = flying.id;
    target.undamaged.shells.front() = flying;
    battle.restore(target.undamaged);
  };
  resume_at(tick, shell);
  for (const BattleState& state = battle.state();;) {
    for (const Event& event : battle.step().events) record.add(event);
    if (state.shells.empty()) break;
    const Shell& flying = state.shells.front();
    if (has_left(flying, state.tick)) {
      if (flying.entries.empty()) break;
      // An overpenetration is counted only when the shell ends, so it is made to end now.
      BattleState last = state;
      last.shells.front().deadline_s = settings_.time_s(state.tick);
      battle.restore(last);
    } else if (flying.plates_met == 0) {
      const std::uint32_t next_tick = next_eventful_tick(flying, target.frame);
      if (next_tick > state.tick) resume_at(next_tick, flying);
    }
  }
  return record;
}

}  // namespace broadside
