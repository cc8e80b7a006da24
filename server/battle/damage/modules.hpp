#pragma once

#include <vector>

#include "server/battle/tick_context.hpp"

// Turrets, engines, steering and magazines: the compartments that can be put out of action.
namespace broadside {

// Disables a module for a time, or destroys it. It does nothing to any other compartment.
void harm_module(Ship& ship, std::uint32_t compartment, double harm, const Attribution& attribution,
                 const TickContext& context);

// Puts a module back in action if it is only disabled.
void restore_module(Ship& ship, std::uint32_t compartment, const TickContext& context);

// The share of a ship's modules of one kind that work; 1 if it has none.
double working_share(const Ship& ship, const ShipClass& ship_class, CompartmentKind kind);

}  // namespace broadside
