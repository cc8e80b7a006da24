#pragma once

#include <string>

#include "server/base/match_plan.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"

namespace broadside {

// Returns the result as one line of JSON: see docs/recordings.md. The state must have an ending.
std::string result_json(MatchId id, const MatchPlan& plan, double began_unix_s, double ended_unix_s,
                        const MatchState& match_state, const Battle& battle);

void log_result(Log& log, MatchId id, const std::string& result);

}  // namespace broadside
