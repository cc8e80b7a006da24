#pragma once

#include "server/battle/catalog/catalog.hpp"

// Fire and flooding spread between a ship's compartments. Each has a level of heat and of water,
// and its next levels follow from its own and its neighbors' current ones.
namespace broadside {

// Compartments are neighbors if their bounds come within half a meter, so that a gap left for a
// bulkhead does not separate them.
inline bool are_neighbors(const Compartment& a, const Compartment& b) {
  return &a != &b && a.box.padded(0.5).overlaps(b.box);
}

}  // namespace broadside
