#pragma once

#include "server/battle/catalog/hydrostatics.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Weighs the water in a ship, whose surface is parallel to the sea's. It sets the draft, trim and
// list that the ship then moves toward, or sinks a ship that founders or capsizes.
void float_or_sink(Ship& ship, const Waterline& sea, const TickContext& context);

}  // namespace broadside
