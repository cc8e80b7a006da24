#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/battle/state.hpp"

namespace broadside {

// Every bit of a match's state, with a version and a checksum.
std::string save_state(const BattleState& state);

// The state that was saved. Throws InputError if the bytes are damaged or of an unknown version.
BattleState restore_state(std::string_view bytes);

// Equal for equal states, on any machine.
std::uint64_t hash_state(const BattleState& state);

}  // namespace broadside
