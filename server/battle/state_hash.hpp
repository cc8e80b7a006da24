#pragma once

#include <cstdint>

#include "server/battle/state.hpp"

namespace broadside {

// Equal for equal states, on any machine. It is never stored, so another version may differ.
std::uint64_t hash_state(const BattleState& state);

}  // namespace broadside
