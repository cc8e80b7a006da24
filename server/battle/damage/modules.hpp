#pragma once

#include <vector>

#include "server/battle/tick_context.hpp"

// Modules are the compartments that can be put out of action: turrets, engines, steering and
// magazines.
namespace broadside {

// Disables a module for a time, or destroys it. It does nothing to any other compartment.
void harm_module(Ship& ship, std::uint32_t compartment, double harm, const Attribution& attribution,
                 const TickContext& context);

// Puts a module back in action if it is only disabled.
void restore_module(Ship& ship, std::uint32_t compartment, const TickContext& context);

// The share of a ship's modules of one kind that work, or 1 if it has none.
double working_share(const Ship& ship, const ShipClass& ship_class, CompartmentKind kind);

}  // namespace broadside
