#pragma once

#include "server/battle/catalog/shell_models.hpp"
#include "server/battle/modes/referee.hpp"
#include "server/battle/movement/ship_movement.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Executes commands at the start of a tick, or returns the reason for refusing them.
struct CommandExecutor {
  const TickContext& context;
  const ShellModels& shell_models;
  ShipMovement& motion;

  Receipt operator()(const SpawnShip& spawn) const;
  Receipt operator()(const LaunchShell& shot) const;
  Receipt operator()(const RemoveShip& removal) const;
  Receipt operator()(const LaunchTorpedo& order) const;
  Receipt operator()(const LaySmoke& smoke) const;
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
  Ship* find(ShipId ship_id) const;

  static Receipt apply(Ship& ship, const Steer& steer);
  Receipt apply(Ship& ship, const AimBattery& aim) const;
  Receipt apply(Ship& ship, const FireSalvo& salvo) const;
  Receipt apply(Ship& ship, const Repair& order) const;
  Receipt apply(Ship& ship, const PoseShip& pose) const;
  Receipt apply(Ship& ship, const DamageShip& damage) const;
  Receipt apply(Ship& ship, const HealShip& order) const;
  Receipt apply(Ship& ship, const TuneShip& order) const;
  Receipt apply(Ship& ship, const UseConsumable& use) const;
  Receipt apply(Ship& ship, const SetSecondaries& order) const;
  Receipt apply(Ship& ship, const AddEffect& order) const;
  Receipt apply(Ship& ship, const RemoveEffect& order) const;
};

}  // namespace broadside
