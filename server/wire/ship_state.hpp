#pragma once

#include "proto/messages.hpp"
#include "server/battle/match.hpp"

namespace broadside {

// What anyone who sees a ship can tell about it.
void write_outward_state(const Ship& ship, v1::ShipState& out);

// What only its own side knows: the helm and the guns.
void write_inward_state(const Ship& ship, const Match& match, v1::ShipState& out);

}  // namespace broadside
