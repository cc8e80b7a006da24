#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// Sets a compartment alight, unless it is burning already or too wet.
void start_fire(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
                const TickContext& context);

// Ends a compartment's fire, if it has one, and deals the last of its damage.
void end_fire(Ship& ship, std::uint32_t compartment, const TickContext& context);

// One step of the lattice: fires do their damage, water puts them out, and heat spreads them.
void spread_fire(Ship& ship, double step_s, const TickContext& context);

}  // namespace broadside
