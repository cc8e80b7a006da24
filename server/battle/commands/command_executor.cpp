#include "server/battle/commands/command_executor.hpp"

#include <algorithm>

#include "server/battle/commands/spawn_pose.hpp"
#include "server/battle/damage/damage_control.hpp"
#include "server/battle/effects/consumables.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/battle/gunnery/salvo.hpp"
#include "server/battle/modes/referee.hpp"
#include "server/battle/modes/team_strength.hpp"
#include "server/battle/movement/border.hpp"
#include "server/battle/movement/helm.hpp"
#include "server/battle/torpedoes/launch.hpp"
#include "server/battle/vision/smoke.hpp"

namespace broadside {
namespace {

bool is_on_land(const Map& map, const Pose& pose) {
  return map.is_near_land(within_border(map, pose.position_m), 0);
}

// How many turrets at the start of a ship's list belong to its first battery.
std::size_t leading_main_turrets(const ShipClass& ship_class) {
  const auto& turrets = ship_class.turrets;
  const auto other =
      std::ranges::find_if(turrets, [](const Turret& turret) { return turret.battery != 0; });
  return static_cast<std::size_t>(other - turrets.begin());
}

struct CommandExecutor {
  const TickContext& context;
  const ShellModels& shell_models;
  ShipMovement& motion;

  Receipt operator()(const SpawnShip& spawn) const {
    std::vector<Ship>& ships = context.state.ships;
    if (spawn.ship_class >= context.catalog.ship_classes.size())
      return {Refusal::unknown_ship_class};
    const ShipId last_id = ships.empty() ? no_ship : ships.back().id;
    if (last_id >= context.settings.ships_max) return {Refusal::too_many_ships};
    const ShipClass& ship_class = context.catalog.ship_classes[spawn.ship_class];
    Pose pose = spawn.pose;
    if (const Map* const map = context.map();
        map != nullptr && !spawn.drift && !spawn.at_team_spawn) {
      if (is_on_land(*map, pose)) return {Refusal::on_land};
      pose.position_m = within_border(*map, pose.position_m);
    }
    Stake inherited;
    Score score;
    if (Ship* const replaced = find(spawn.replaces_id); replaced != nullptr && !replaced->sunk) {
      inherited = current_stake(*replaced, context);
      if (spawn.keeps_score) score = replaced->score;
      (*this)(RemoveShip{replaced->id});
      replaced->stake.reset();
    }
    if (spawn.at_team_spawn) pose = find_spawn_pose(spawn.team, ship_class, context);
    ships.push_back(
        {.id = last_id + 1,
         .ship_class = spawn.ship_class,
         .team = spawn.team,
         .pose = pose,
         .drift = spawn.drift,
         .throttle = spawn.throttle,
         .speed_mps = steady_speed_mps(ship_class.handling, spawn.throttle),
         .hit_points = ship_class.hit_points,
         .compartments = std::vector<CompartmentState>(ship_class.compartments.size()),
         .turrets = std::vector<TurretState>(ship_class.turrets.size()),
         .aim_points_m = std::vector<std::optional<Vec3>>(ship_class.batteries.size()),
         .exposure = {context.settings.fog_of_war ? Teams::only(spawn.team) : Teams::all()},
         .effects = fitted_upgrades(ship_class),
         .consumables = full_consumables(ship_class),
         .secondaries_hold_fire = spawn.drift.has_value()});
    ships.back().score = score;
    if (spawn.is_late) ships.back().stake = inherited;
    return {.id = ships.back().id};
  }

  Receipt operator()(const LaunchShell& shot) const {
    if (shell_models.find(shot.shell_type) == nullptr) return {Refusal::unknown_shell_type};
    if (shot.owner_id != no_ship && find(shot.owner_id) == nullptr) return {Refusal::unknown_ship};
    if (!has_room_for_shells(1, context)) return {Refusal::too_many_shells};
    return {.id = launch(shot, context)};
  }

  Receipt operator()(const LaunchTorpedo& order) const {
    const std::vector<ShellType>& types = context.catalog.shell_types;
    if (order.shell_type >= types.size() || types[order.shell_type].kind != ShellKind::torpedo) {
      return {Refusal::unknown_shell_type};
    }
    if (order.owner_id != no_ship && find(order.owner_id) == nullptr)
      return {Refusal::unknown_ship};
    if (!has_room_for_torpedoes(1, context)) return {Refusal::too_many_shells};
    return {.id = launch(order, context)};
  }

  Receipt operator()(const LaySmoke& smoke) const {
    return lay_smoke(smoke, no_team, context) ? Receipt{} : Receipt{Refusal::too_much_smoke};
  }

  Receipt operator()(const RemoveShip& removal) const {
    Ship* const ship = find(removal.ship_id);
    if (ship == nullptr) return {Refusal::unknown_ship};
    // A ship that follows a helm counts as sunk, unless it is removed by the start.
    const BattleProgress& progress = context.state.progress;
    const bool counts_as_sunk =
        !ship->drift && !progress.is_before_start() && progress.started_tick != context.state.tick;
    const Stake stake{.full = current_stake(*ship, context).full};
    *ship = {.id = ship->id,
             .ship_class = ship->ship_class,
             .team = ship->team,
             .sunk = true,
             .removed = true,
             .exposure = ship->exposure};
    if (counts_as_sunk) ship->stake = stake;
    context.emit(ShipRemoved{ship->id});
    return {};
  }

  Receipt operator()(const HoldStart& hold) const { return hold_start(hold, context); }
  Receipt operator()(const StartBattle& start) const { return start_battle(start, context); }

  // Every other command needs a ship that is afloat.
  template <class ForShip>
  Receipt operator()(const ForShip& command) const {
    Ship* const ship = find(command.ship_id);
    if (ship == nullptr) return {Refusal::unknown_ship};
    return ship->sunk ? Receipt{Refusal::sunk} : apply(*ship, command);
  }

 private:
  Ship* find(ShipId ship_id) const {
    if (!context.state.has_ship(ship_id)) return nullptr;
    Ship& ship = context.state.ship(ship_id);
    return ship.removed ? nullptr : &ship;
  }

  static Receipt apply(Ship& ship, const Steer& steer) {
    ship.throttle = steer.throttle;
    ship.rudder = steer.rudder;
    return {};
  }

  Receipt apply(Ship& ship, const AimBattery& aim) const {
    const std::vector<Battery>& batteries = context.class_of(ship).batteries;
    if (aim.battery >= batteries.size()) return {Refusal::unknown_battery};
    if (batteries[aim.battery].kind == BatteryKind::secondary) return {Refusal::automatic_battery};
    ship.aim_points_m[aim.battery] = aim.aim_point_m;
    return {};
  }

  Receipt apply(Ship& ship, const FireSalvo& salvo) const {
    const std::vector<Battery>& batteries = context.class_of(ship).batteries;
    if (salvo.battery >= batteries.size()) return {Refusal::unknown_battery};
    const Battery& battery = batteries[salvo.battery];
    if (battery.kind == BatteryKind::secondary) return {Refusal::automatic_battery};
    const bool is_tubes = battery.kind == BatteryKind::tubes;
    const ShellModel* const model = shell_models.find(salvo.shell_type);
    if ((model == nullptr && !is_tubes) ||
        std::ranges::count(battery.shell_types, salvo.shell_type) == 0) {
      return {Refusal::unknown_shell_type};
    }
    ship.aim_points_m[salvo.battery] = salvo.aim_point_m;
    return is_tubes ? fire_tubes(ship, salvo, context) : fire_salvo(ship, salvo, *model, context);
  }

  Receipt apply(Ship& ship, const Repair& /*order*/) const {
    if (context.state.tick < ship.repair_at_tick) return {Refusal::repair_not_ready};
    if (!needs_repair(ship)) return {Refusal::nothing_to_repair};
    ship.repair_at_tick = context.tick_after(context.rules().repair_cooldown_s);
    repair(ship, context);
    return {};
  }

  Receipt apply(Ship& ship, const PoseShip& pose) const {
    const std::size_t posed = pose.turret_turns_rad.size();
    if (posed != 0 && posed != ship.turrets.size() &&
        posed != leading_main_turrets(context.class_of(ship))) {
      return {Refusal::wrong_turret_count};
    }
    const Map* const map = context.map();
    if (!ship.drift && map != nullptr && is_on_land(*map, pose.pose)) return {Refusal::on_land};
    motion.pose(ship, pose, context);
    return {};
  }

  Receipt apply(Ship& ship, const DamageShip& damage) const {
    if (damage.attacker_id != no_ship && find(damage.attacker_id) == nullptr) {
      return {Refusal::unknown_ship};
    }
    context.apply_damage(ship, std::nullopt,
                         {.time_s = context.tick_start_s(), .attacker_id = damage.attacker_id},
                         {.amount = damage.amount, .cause = DamageCause::director});
    return {};
  }

  Receipt apply(Ship& ship, const HealShip& order) const {
    heal(ship, order.amount, context);
    return {};
  }

  Receipt apply(Ship& ship, const TuneShip& order) const {
    tune(ship, order, context);
    return {};
  }

  Receipt apply(Ship& ship, const UseConsumable& use) const {
    return {use_consumable(ship, use.name, context)};
  }

  // Any ship of the roster may be named, so that the answer says nothing of an unseen one.
  Receipt apply(Ship& ship, const SetSecondaries& order) const {
    if (order.target_id != no_ship && find(order.target_id) == nullptr)
      return {Refusal::unknown_ship};
    ship.secondary_target_id = order.target_id;
    ship.secondaries_hold_fire = order.hold_fire;
    return {};
  }

  Receipt apply(Ship& ship, const AddEffect& order) const {
    return {add_effect(ship, order, context)};
  }

  Receipt apply(Ship& ship, const RemoveEffect& order) const {
    return {remove_effect(ship, order, context)};
  }
};

}  // namespace

Receipt execute(const Command& command, const ShellModels& shell_models, ShipMovement& motion,
                const TickContext& context) {
  if (const auto refusal = refusal_in_phase(command, context.state.progress.phase))
    return {refusal};
  return std::visit(CommandExecutor{context, shell_models, motion}, command);
}

}  // namespace broadside
