#pragma once

#include <optional>
#include <vector>

#include "server/battle/tick_context.hpp"

// Effects are named modifiers that a ship has for a time. Consumables, upgrades and directors all
// give them, and the rest of the battle reads only their combination.
namespace broadside {

// AddEffect is refused beyond this. The effects of consumables always have room.
inline constexpr std::size_t effects_max = 32;

// A ship's tuning and all of its effects together, with each value within its range.
Modifiers modifiers_of(const Ship& ship);

// The effects that a new ship starts with.
std::vector<Effect> fitted_upgrades(const ShipClass& ship_class);

// Gives a ship an effect, in place of any of the same name.
void put_effect(Ship& ship, Effect effect, const TickContext& context);

// Each carries out the command, or returns the reason for refusing it.
std::optional<Refusal> add_effect(Ship& ship, const AddEffect& order, const TickContext& context);
std::optional<Refusal> remove_effect(Ship& ship, const RemoveEffect& order,
                                     const TickContext& context);

void tune(Ship& ship, const TuneShip& order, const TickContext& context);

// Restores hit points, up to the full amount, and reports it.
void heal(Ship& ship, double amount, const TickContext& context);

// Runs in each tick, after the commands: ships heal and lay smoke.
void apply_effects(const TickContext& context);

// Runs between ticks. It removes the effects that the next tick lacks, and those of sunk ships.
void remove_ended_effects(const TickContext& context);

}  // namespace broadside
