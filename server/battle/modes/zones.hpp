#pragma once

#include "server/battle/tick_context.hpp"

// The capture of a map's zones, for any mode that uses them.
namespace broadside {

// Makes every zone neutral, and reports it.
void begin_zones(const TickContext& context);

// Advances the captures by one tick, after the hits among that tick's events have set them back.
// In the ending phase, it only drops the unfinished captures.
void update_zones(const TickContext& context);

ZoneChanged zone_status(std::uint32_t index, const ZoneState& zone, const Rules& rules);

}  // namespace broadside
