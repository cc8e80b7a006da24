#include "server/battle/modes/mode.hpp"
#include "server/battle/modes/team_strength.hpp"

namespace broadside {

// A team wins by sinking every enemy ship, or on time by its share of hit points.
extern const Mode annihilation_mode{
    .name = "annihilation", .verdict = verdict_by_sinking, .leader = stronger_team};

}  // namespace broadside
