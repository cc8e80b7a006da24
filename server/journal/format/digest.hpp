#pragma once

#include <cstdint>

#include "server/battle/state.hpp"

namespace broadside {

// Hashes each ship's motion, health and guns, the number of shells, and a few shells in turn. It is
// cheap enough for every tick. Recordings hold its values, so it must never change.
std::uint32_t digest_state(const BattleState& state);

}  // namespace broadside
