#pragma once

#include "server/battle/damage/pending_damage.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// The class of hit for a shell that ends in such a compartment.
DamageClass damage_class_in(CompartmentKind kind);

// Applies a tick's damage and effects in order of time, and empties both lists.
void deal_damage(PendingHits& pending, const TickContext& context);

inline bool is_direct_hit(const DamageDealt& damage) {
  return damage.cause == DamageCause::shell || damage.cause == DamageCause::torpedo;
}

}  // namespace broadside
