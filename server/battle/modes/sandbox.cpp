#include "server/battle/modes/mode.hpp"
#include "server/battle/modes/team_strength.hpp"

namespace broadside {

// For games that have rules of their own. Sinking ends nothing.
extern const Mode sandbox_mode{.name = "sandbox", .has_forfeits = false, .leader = stronger_team};

}  // namespace broadside
