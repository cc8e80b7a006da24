#include "server/battle/commands/command_executor.hpp"

#include "server/battle/commands/spawn_pose.hpp"
#include "server/battle/damage/damage_control.hpp"
#include "server/battle/gunnery/salvo.hpp"
#include "server/battle/movement/border.hpp"
#include "server/battle/movement/helm.hpp"

namespace broadside {
namespace {

bool would_strand(const Map& map, const Pose& pose) {
  return map.is_near_land(within_border(map, pose.position_m), 0);
}

}  // namespace

Receipt CommandDesk::operator()(const SpawnShip& spawn) const {
  std::vector<Ship>& ships = books.state.ships;
  if (spawn.ship_class >= books.catalog.ship_classes.size()) return {Refusal::unknown_ship_class};
  if (ships.size() >= books.settings.ships_max) return {Refusal::too_many_ships};
  const ShipClass& ship_class = books.catalog.ship_classes[spawn.ship_class];
  Pose pose = spawn.pose;
  if (spawn.at_team_spawn) {
    pose = find_berth(spawn.team, ship_class, books);
  } else if (const Map* const map = books.map(); map != nullptr && !spawn.drift) {
    if (would_strand(*map, pose)) return {Refusal::on_land};
    pose.position_m = within_border(*map, pose.position_m);
  }
  ships.push_back(
      {.id = static_cast<ShipId>(ships.size() + 1),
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
       .exposure = {books.settings.fog_of_war ? Teams::only(spawn.team) : Teams::all()}});
  return {.id = ships.back().id};
}

Receipt CommandDesk::operator()(const LaunchShell& shot) const {
  if (armory.find(shot.shell_type) == nullptr) return {Refusal::unknown_shell_type};
  if (shot.owner_id != no_ship && find(shot.owner_id) == nullptr) return {Refusal::unknown_ship};
  if (!has_room_for_shells(1, books)) return {Refusal::too_many_shells};
  return {.id = launch(shot, books)};
}

Receipt CommandDesk::operator()(const RemoveShip& removal) const {
  Ship* const ship = find(removal.ship_id);
  if (ship == nullptr) return {Refusal::unknown_ship};
  *ship = {.id = ship->id,
           .ship_class = ship->ship_class,
           .team = ship->team,
           .sunk = true,
           .removed = true,
           .exposure = ship->exposure};
  books.events.push_back({books.state.tick, books.tick_start_s(), ShipRemoved{ship->id}});
  return {};
}

Ship* CommandDesk::find(ShipId ship_id) const {
  std::vector<Ship>& ships = books.state.ships;
  if (ship_id == no_ship || ship_id > ships.size() || ships[ship_id - 1].removed) return nullptr;
  return &ships[ship_id - 1];
}

Receipt CommandDesk::apply(Ship& ship, const Steer& steer) {
  ship.throttle = steer.throttle;
  ship.rudder = steer.rudder;
  return {};
}

Receipt CommandDesk::apply(Ship& ship, const AimBattery& aim) {
  if (aim.battery >= ship.aim_points_m.size()) return {Refusal::unknown_battery};
  ship.aim_points_m[aim.battery] = aim.aim_point_m;
  return {};
}

Receipt CommandDesk::apply(Ship& ship, const FireSalvo& salvo) const {
  const std::vector<Battery>& batteries = books.class_of(ship).batteries;
  if (salvo.battery >= batteries.size()) return {Refusal::unknown_battery};
  const ShellModel* const model = armory.find(salvo.shell_type);
  if (model == nullptr ||
      std::ranges::count(batteries[salvo.battery].shell_types, salvo.shell_type) == 0) {
    return {Refusal::unknown_shell_type};
  }
  ship.aim_points_m[salvo.battery] = salvo.aim_point_m;
  return fire_salvo(ship, salvo, *model, books);
}

Receipt CommandDesk::apply(Ship& ship, const Repair& /*order*/) const {
  if (books.state.tick < ship.repair_at_tick) return {Refusal::repair_not_ready};
  if (!needs_repair(ship)) return {Refusal::nothing_to_repair};
  ship.repair_at_tick = books.tick_after(books.rules().repair_cooldown_s);
  repair(ship, books);
  return {};
}

Receipt CommandDesk::apply(Ship& ship, const PoseShip& pose) const {
  if (!pose.turret_turns_rad.empty() && pose.turret_turns_rad.size() != ship.turrets.size()) {
    return {Refusal::wrong_turret_count};
  }
  const Map* const map = books.map();
  if (!ship.drift && map != nullptr && would_strand(*map, pose.pose)) return {Refusal::on_land};
  motion.pose(ship, pose, books);
  return {};
}

Receipt CommandDesk::apply(Ship& ship, const DamageShip& damage) const {
  if (damage.attacker_id != no_ship && find(damage.attacker_id) == nullptr) {
    return {Refusal::unknown_ship};
  }
  books.deal(ship, std::nullopt,
             {.time_s = books.tick_start_s(), .attacker_id = damage.attacker_id},
             {.amount = damage.amount, .cause = DamageCause::director});
  return {};
}

Receipt CommandDesk::apply(Ship& ship, const HealShip& heal) const {
  if (!ship.hit_points) return {};
  const double healed = std::min(*ship.hit_points + heal.amount, *books.class_of(ship).hit_points);
  books.events.push_back({books.state.tick, books.tick_start_s(),
                          ShipHealed{ship.id, healed - *ship.hit_points, healed}});
  ship.hit_points = healed;
  return {};
}

Receipt CommandDesk::apply(Ship& ship, const TuneShip& tune) const {
  ship.exposure.visibility = tune.visibility.value_or(ship.exposure.visibility);
  ship.speed_scale = tune.speed_scale.value_or(ship.speed_scale);
  if (!tune.reload_scale) return {};
  for (TurretState& turret : ship.turrets) {
    if (turret.loaded_at_tick <= books.state.tick) continue;
    const double left_s = (turret.loaded_at_tick - books.state.tick) * books.tick_s();
    turret.loaded_at_tick = books.tick_after(left_s * *tune.reload_scale / ship.reload_scale);
  }
  ship.reload_scale = *tune.reload_scale;
  return {};
}

}  // namespace broadside
