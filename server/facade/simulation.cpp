#include "broadside/simulation.hpp"

#include <fmt/core.h>

#include "ballistics/aiming.hpp"
#include "server/battle/battle.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/battle/shells/leg.hpp"
#include "server/battle/state_hash.hpp"
#include "server/facade/battle_settings.hpp"
#include "server/facade/content_impl.hpp"

namespace broadside {
namespace {

void check(const Command& command, std::size_t index, double tick_end_s) {
  constexpr double rounding_s = 1e-6;
  if (const char* const field = field_out_of_bounds(command)) {
    throw InputError(
        fmt::format("commands[{}].{} is out of bounds, or not a number; see broadside/commands.hpp",
                    index, field));
  }
  const auto* const shot = std::get_if<LaunchShell>(&command);
  if (shot != nullptr && shot->at_s > tick_end_s + rounding_s) {
    throw InputError(
        fmt::format("commands[{}].at_s is {}, and this tick ends at {}; give it to a later step",
                    index, shot->at_s, tick_end_s));
  }
}

}  // namespace

struct SavedBattle::Impl {
  Battle resume() const { return {settings, catalog, state}; }

  std::shared_ptr<const Catalog> catalog;
  BattleSettings settings;
  BattleState state;
};

struct Simulation::Impl {
  std::shared_ptr<const Catalog> catalog;
  Battle battle;
};

Simulation::Simulation(const Content& content, const SimulationSettings& settings) {
  const std::shared_ptr<const Catalog>& catalog = content.impl_->catalog;
  impl_ = std::make_unique<Impl>(Impl{catalog, {battle_settings(settings, *catalog), catalog}});
}

Simulation::Simulation(const Simulation& other) { restore(other.save()); }

Simulation& Simulation::operator=(const Simulation& other) {
  if (this != &other) restore(other.save());
  return *this;
}

SavedBattle Simulation::save() const {
  return SavedBattle(std::make_shared<const SavedBattle::Impl>(
      SavedBattle::Impl{impl_->catalog, impl_->battle.settings(), impl_->battle.state()}));
}

void Simulation::restore(const SavedBattle& saved) {
  impl_ = std::make_unique<Impl>(Impl{saved.impl_->catalog, saved.impl_->resume()});
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

const TickReport& Simulation::step(std::span<const Command> commands) {
  const double end_s = impl_->battle.settings().time_s(tick() + 1);
  for (std::size_t i = 0; i < commands.size(); ++i) check(commands[i], i, end_s);
  return impl_->battle.step(commands);
}

const TickReport& Simulation::step(std::initializer_list<Command> commands) {
  return step(std::span(commands.begin(), commands.size()));
}

std::uint32_t Simulation::tick() const { return impl_->battle.state().tick; }
double Simulation::time_s() const { return impl_->battle.settings().time_s(tick()); }

Phase Simulation::phase() const { return impl_->battle.state().progress.phase; }
std::optional<Ending> Simulation::ending() const { return impl_->battle.state().progress.ending; }

std::vector<ShipStatus> Simulation::ships() const {
  std::vector<ShipStatus> ships;
  for (const Ship& ship : impl_->battle.state().ships) {
    if (ship.removed) continue;
    ships.push_back({.ship_id = ship.id,
                     .ship_class = ship.ship_class,
                     .team = ship.team,
                     .pose = ship.pose,
                     .velocity_mps = ship.velocity_mps,
                     .hit_points = ship.hit_points,
                     .sunk = ship.sunk,
                     .seen_by = ship.exposure.seen_by,
                     .modifiers = modifiers_of(ship)});
    for (const TurretState& turret : ship.turrets) {
      ships.back().turret_turns_rad.push_back(turret.turn_rad);
    }
  }
  return ships;
}

std::vector<ShellStatus> Simulation::shells() const {
  std::vector<ShellStatus> shells;
  for (const Shell& shell : impl_->battle.state().shells) {
    const FlightState now = state_of(shell, *impl_->battle.shell_model(shell.shell_type), time_s(),
                                     impl_->battle.settings().time_scale);
    shells.push_back({shell.id, shell.shell_type, now.position_m, now.velocity_mps});
  }
  std::ranges::sort(shells, {}, &ShellStatus::shell_id);
  return shells;
}

std::vector<TorpedoStatus> Simulation::torpedoes() const {
  std::vector<TorpedoStatus> torpedoes;
  for (const Torpedo& torpedo : impl_->battle.state().torpedoes) {
    torpedoes.push_back({torpedo.id, torpedo.shell_type, torpedo.position_m(time_s()),
                         torpedo.velocity_mps, torpedo.seen_by});
  }
  return torpedoes;
}

std::vector<SmokeStatus> Simulation::smoke() const {
  std::vector<SmokeStatus> smoke;
  for (const SmokePuff& puff : impl_->battle.state().smoke) {
    smoke.push_back({puff.center_m, puff.radius_m, puff.ends_s, puff.seen_by});
  }
  return smoke;
}

Aim Simulation::aim(ShellTypeIndex shell_type, Vec3 from_m, Vec3 target_m,
                    Vec3 target_velocity_mps) const {
  const ShellModel* const shell = impl_->battle.shell_model(shell_type);
  if (shell == nullptr) {
    throw InputError(fmt::format("there is no shell type {} with a [{}] table", shell_type,
                                 impl_->battle.settings().rules.ruleset->name));
  }
  if (!is_in_world(from_m) || !is_in_world(target_m)) {
    throw InputError("from_m and target_m must be within 1,000 km of the origin on each axis");
  }
  checked("the target's speed", length(target_velocity_mps), 0, ship_speed_max_mps);

  const double time_scale = impl_->battle.settings().time_scale;
  const AimSolution solution = aim_ahead(shell->flight(), {from_m, shell->type().muzzle_speed_mps},
                                         target_m, target_velocity_mps, time_scale);
  return {solution.in_range, solution.aim_point_m, solution.velocity_mps,
          solution.flight_s / time_scale};
}

std::uint64_t Simulation::state_hash() const { return hash_state(impl_->battle.state()); }

}  // namespace broadside
