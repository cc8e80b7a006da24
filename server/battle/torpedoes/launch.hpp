#pragma once

#include "server/battle/tick_context.hpp"

// Launches torpedoes.
namespace broadside {

// The most that run at once. Each is tested against every ship in every tick.
inline constexpr std::size_t torpedoes_max = 2048;

bool has_room_for_torpedoes(std::size_t count, const TickContext& context);

// Launches a torpedo at the start of the tick. Its type must be a torpedo.
TorpedoId launch(const LaunchTorpedo& order, const TickContext& context);

// Launches a fan from the first turret of a battery of tubes that works, is loaded, bears on the
// aim point and does not point at its own ship.
Receipt fire_tubes(Ship& ship, const FireSalvo& salvo, const TickContext& context);

// What a torpedo's own team is told at its launch, and what another is told when it first sees it.
TorpedoSeen launch_of(const Torpedo& torpedo);
TorpedoSeen sighting_of(const Torpedo& torpedo, double time_s);

}  // namespace broadside
