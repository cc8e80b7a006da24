#pragma once

#include "server/battle/catalog/catalog.hpp"

// Fire and flooding are a lattice over a ship's compartments. Each holds a level of heat and one of
// water, and its next levels follow from its own and its neighbors' present ones.
namespace broadside {

// Compartments are neighbors if their bounds come within half a meter, so that a gap left for a
// bulkhead does not part them.
inline bool are_neighbors(const Compartment& a, const Compartment& b) {
  return &a != &b && a.box.padded(0.5).overlaps(b.box);
}

}  // namespace broadside
