#pragma once

#include "server/bots/perception/world_view.hpp"

// Chooses a bot's preferred heading, ignoring obstacles.
namespace broadside::bots {

// Returns the most dangerous visible enemy, or null if none has the ship in range.
const ObservedShip* worst_threat(const WorldView& world);

// Returns the nearest visible enemy, or null.
const ObservedShip* nearest_enemy(const WorldView& world);

// Returns the heading that best angles the armor against the worst threat, keeps turrets on the
// target, and closes or opens the range.
double fighting_heading_deg(const WorldView& world, const ObservedShip& target, bool closing);

// The same, for a ship that must make its way along a course while it fights.
double advancing_heading_deg(const WorldView& world, const ObservedShip& target, double course_deg);

// Adjusts a heading for separation, alignment and cohesion with friends. `pull` is from 0 to 1, and
// scales the last two.
double flocking_heading_deg(const WorldView& world, double wanted_deg, double pull);

}  // namespace broadside::bots
