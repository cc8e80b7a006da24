#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// Credits each of this tick's hits on an enemy that the attacker does not see itself to the nearest
// of its allies that does.
void credit_spotters(const TickContext& context);

}  // namespace broadside
