#include "server/battle/match.hpp"

#include <algorithm>
#include <cmath>

#include "server/battle/damage_control.hpp"
#include "server/battle/gunnery.hpp"
#include "server/battle/helm.hpp"
#include "server/battle/hit_finder.hpp"
#include "server/battle/leg.hpp"
#include "server/battle/modules.hpp"
#include "server/battle/passage.hpp"

namespace broadside {

class Match::Simulation {
 public:
  Simulation(MatchSettings settings, std::shared_ptr<const Catalog> catalog, MatchState state)
      : settings_(std::move(settings)),
        catalog_(std::move(catalog)),
        armory_(catalog_->shell_types, settings_.rules),
        state_(std::move(state)) {}

  void step(std::span<const Command> commands) {
    report_.receipts.clear();
    report_.events.clear();
    obey(commands);
    spread_fire_and_water();
    move_ships();
    fly_shells();
    deal_damage(blows_, mishaps_, books_);
    std::stable_sort(report_.events.begin(), report_.events.end(),
                     [](const Event& a, const Event& b) { return a.time_s < b.time_s; });
    ++state_.tick;
  }

 private:
  friend Match;

  double tick_start_s() const { return settings_.time_s(state_.tick); }
  double tick_end_s() const { return settings_.time_s(state_.tick + 1); }

  std::uint32_t tick_after(double wait_s) const {
    return state_.tick + static_cast<std::uint32_t>(std::ceil(wait_s * settings_.tick_hz - 1e-9));
  }

  void obey(std::span<const Command> commands) {
    for (const Command& command : commands) {
      report_.receipts.push_back(std::visit([&](const auto& one) { return apply(one); }, command));
    }
  }

  Receipt apply(const SpawnShip& spawn) {
    if (spawn.ship_class >= catalog_->ship_classes.size()) return {Refusal::unknown_ship_class};
    const ShipClass& ship_class = catalog_->ship_classes[spawn.ship_class];
    state_.ships.push_back(
        {.id = static_cast<ShipId>(state_.ships.size() + 1),
         .ship_class = spawn.ship_class,
         .team = spawn.team,
         .pose = spawn.pose,
         .drift = spawn.drift,
         .throttle = spawn.throttle,
         .speed_mps = steady_speed_mps(ship_class.handling, spawn.throttle),
         .hit_points = ship_class.hit_points,
         .compartments = std::vector<CompartmentState>(ship_class.compartments.size()),
         .loaded_at_tick = std::vector<std::uint32_t>(ship_class.batteries.size())});
    return {.id = state_.ships.back().id};
  }

  Receipt apply(const Steer& steer) {
    if (const auto refusal = refusal_to_command(steer.ship_id)) return {refusal};
    Ship& ship = state_.ships[steer.ship_id - 1];
    ship.throttle = steer.throttle;
    ship.rudder = steer.rudder;
    return {};
  }

  Receipt apply(const FireSalvo& salvo) {
    if (const auto refusal = refusal_to_command(salvo.ship_id)) return {refusal};
    Ship& ship = state_.ships[salvo.ship_id - 1];
    const std::vector<Battery>& batteries = books_.class_of(ship).batteries;
    if (salvo.battery >= batteries.size()) return {Refusal::unknown_battery};
    const Battery& battery = batteries[salvo.battery];
    const ShellModel* model = armory_.find(salvo.shell_type);
    if (model == nullptr || std::ranges::count(battery.shell_types, salvo.shell_type) == 0) {
      return {Refusal::unknown_shell_type};
    }
    if (state_.tick < ship.loaded_at_tick[salvo.battery]) return {Refusal::reloading};
    const std::vector<Vec3> muzzles_m =
        working_muzzles_m(ship, books_.class_of(ship), salvo.battery);
    if (muzzles_m.empty()) return {Refusal::out_of_action};
    if (!has_room_for(muzzles_m.size())) return {Refusal::too_many_shells};

    const ShellId first_id = state_.shells_fired + 1;
    const std::vector<FlightState> launches =
        lay_guns(battery, muzzles_m, *model, Frame(ship.pose), salvo.aim_point_m,
                 {settings_.seed, first_id});
    if (launches.empty()) return {Refusal::out_of_range};
    for (const FlightState& from : launches)
      launch(salvo.shell_type, ship.id, from, tick_start_s());
    ship.loaded_at_tick[salvo.battery] = tick_after(battery.reload_s);
    return {.id = first_id};
  }

  Receipt apply(const LaunchShell& shot) {
    if (armory_.find(shot.shell_type) == nullptr) return {Refusal::unknown_shell_type};
    if (shot.owner > state_.ships.size()) return {Refusal::unknown_ship};
    if (!has_room_for(1)) return {Refusal::too_many_shells};
    launch(shot.shell_type, shot.owner, {shot.from_m, shot.velocity_mps},
           std::clamp(shot.at_s, tick_start_s(), tick_end_s()));
    return {.id = state_.shells_fired};
  }

  Receipt apply(const Repair& order) {
    if (const auto refusal = refusal_to_command(order.ship_id)) return {refusal};
    Ship& ship = state_.ships[order.ship_id - 1];
    if (state_.tick < ship.repair_at_tick) return {Refusal::repair_not_ready};
    ship.repair_at_tick = tick_after(settings_.rules.repair_cooldown_s);
    repair(ship, books_);
    return {};
  }

  std::optional<Refusal> refusal_to_command(ShipId ship_id) const {
    if (ship_id == no_ship || ship_id > state_.ships.size()) return Refusal::unknown_ship;
    if (state_.ships[ship_id - 1].sunk) return Refusal::sunk;
    return std::nullopt;
  }

  bool has_room_for(std::size_t shells) const {
    return state_.shells.size() + shells <= settings_.shells_max;
  }

  void launch(std::uint32_t shell_type, ShipId owner, const FlightState& from, double time_s) {
    const ShellId id = ++state_.shells_fired;
    state_.shells.push_back(
        {.id = id,
         .shell_type = shell_type,
         .owner = owner,
         .medium = from.position_m.y < 0 ? Medium::unknown : Medium::air,
         .deadline_s = time_s + settings_.rules.shell_lifetime_s / settings_.time_scale,
         .leg = leg_from(time_s, from),
         .launched_s = time_s,
         .launch = from});
    report_.events.push_back(
        {state_.tick, time_s,
         ShellFired{id, shell_type, owner, from.position_m, from.velocity_mps}});
  }

  void spread_fire_and_water() {
    for (Ship& ship : state_.ships) tend(ship, books_);
  }

  void move_ships() {
    bodies_.clear();
    for (Ship& ship : state_.ships) {
      const ShipClass& ship_class = books_.class_of(ship);
      const Pose before = ship.pose;
      move_ship(ship, ship_class, settings_.rules, 1 / settings_.tick_hz);
      if (ship.sunk) continue;
      bodies_.emplace_back(ship.id, ship_class, before, ship.pose, tick_start_s(), tick_end_s());
    }
  }

  void fly_shells() {
    Slice slice(settings_, state_.tick);
    finder_.watch(bodies_, slice);
    const Scene scene{settings_, state_.tick, slice, bodies_, report_.events, blows_, &mishaps_};
    for (; slice.start_s() < tick_end_s(); slice.next()) {
      ended_.clear();
      for (const std::uint32_t index : finder_.advance(state_.shells, armory_, slice)) {
        Shell& shell = state_.shells[index];
        const Fate fate = pass_through_slice(shell, armory_[shell.shell_type], scene);
        if (fate == Fate::ended) ended_.push_back(index);
      }
      finder_.remove(state_.shells, ended_);
    }
  }

  MatchSettings settings_;
  std::shared_ptr<const Catalog> catalog_;
  Armory armory_;
  MatchState state_;

  // The rest is made anew from the above, and need not be saved.
  HitFinder finder_;
  std::vector<Body> bodies_;
  std::vector<Blow> blows_;
  std::vector<Mishap> mishaps_;
  std::vector<std::uint32_t> ended_;
  TickReport report_;
  Books books_{*catalog_, settings_, state_, report_.events};
};

Match::Match(MatchSettings settings, std::shared_ptr<const Catalog> catalog, MatchState state)
    : simulation_(std::make_unique<Simulation>(std::move(settings), std::move(catalog),
                                               std::move(state))) {}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

const TickReport& Match::step(std::span<const Command> commands) {
  simulation_->step(commands);
  return simulation_->report_;
}

const MatchSettings& Match::settings() const { return simulation_->settings_; }
const Catalog& Match::catalog() const { return *simulation_->catalog_; }
const MatchState& Match::state() const { return simulation_->state_; }

const ShellModel* Match::shell_model(std::uint32_t shell_type) const {
  return simulation_->armory_.find(shell_type);
}

}  // namespace broadside
