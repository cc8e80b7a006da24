#pragma once

#include "server/bots/world_view.hpp"

// Which way a captain would like to go, before any thought of what lies ahead.
namespace broadside::bots {

// The enemy in sight that can do the most harm, or null if none has the ship in reach.
const ObservedShip* worst_threat(const WorldView& world);

// The heading that best shows the worst threat a sharp angle, keeps turrets bearing on the target,
// and closes or opens the range.
double fighting_heading_deg(const WorldView& world, const ObservedShip& target, bool closing);

// Bends a heading to keep apart from friends, match their heading and stay with them. `pull` is
// from 0 to 1, and scales the last two.
double flocking_heading_deg(const WorldView& world, double wanted_deg, double pull);

}  // namespace broadside::bots
