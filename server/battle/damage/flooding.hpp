#pragma once

#include "server/battle/damage/pending_damage.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// A hole above the waterline lets nothing in until it goes under.
void open_hole(Ship& ship, std::uint32_t compartment, const PendingEffect::Hole& hole,
               const Attribution& attribution, const TickContext& context);

// Closes all of a compartment's holes, if it has any.
void plug_holes(Ship& ship, std::uint32_t compartment, const TickContext& context);

// One step of flooding: water comes in and seeps on, or, with no hole under water, is pumped out.
// Then the ship finds its new waterline, or sinks.
void spread_water(Ship& ship, double step_s, const TickContext& context);

// The volume that CompartmentState::water counts in: what it holds up to the waterline at rest.
double capacity_m3(const Compartment& compartment);

}  // namespace broadside
