#pragma once

#include "server/battle/damage/pending_damage.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

void open_hole(Ship& ship, std::uint32_t compartment, const PendingEffect::Hole& hole,
               const Attribution& attribution, const TickContext& context);

// Closes all of a compartment's holes, if it has any.
void plug_holes(Ship& ship, std::uint32_t compartment, const TickContext& context);

// One step of flooding: water comes in and seeps on, or, in a ship with no holes, is pumped out.
// Then it is weighed, for the ship's speed and list.
void spread_water(Ship& ship, double step_s, const TickContext& context);

}  // namespace broadside
