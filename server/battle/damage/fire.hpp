#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// Starts a fire in a compartment, unless it is already burning or too wet.
void start_fire(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
                const TickContext& context);

// Ends a compartment's fire, if it has one, and applies the fire's remaining damage.
void end_fire(Ship& ship, std::uint32_t compartment, const TickContext& context);

// Runs one step, in which fires do damage, water puts them out, and heat spreads them.
void spread_fire(Ship& ship, double step_s, const TickContext& context);

}  // namespace broadside
