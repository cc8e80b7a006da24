#pragma once

#include "server/bots/perception/world_view.hpp"

namespace broadside::bots {

// Returns the zone that the bot's ship should take or defend, or null. The bots of a team have the
// same view, so each works out the same assignment for the whole team without any messages.
const KnownZone* assigned_zone(const WorldView& world);

}  // namespace broadside::bots
