#pragma once

#include <span>
#include <vector>

#include "server/battle/damage/pending_damage.hpp"
#include "server/battle/shells/armor_collider.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Moves every torpedo through the tick, and returns those that ended in it. Each tick's segment
// starts exactly where the last one ended, so the exact test finds a hull once, even at a seam.
std::vector<Torpedo> run_torpedoes(std::span<const ArmorCollider> colliders, PendingHits& pending,
                                   const TickContext& context);

}  // namespace broadside
