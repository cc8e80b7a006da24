#pragma once

#include "proto/messages.hpp"
#include "server/base/match_plan.hpp"
#include "server/battle/catalog/catalog.hpp"

namespace broadside {

v1::Content to_wire(const Catalog& catalog);

// The seed is omitted, because a client could use it to predict dispersion and ricochets.
v1::MatchSettings to_wire(const BattleSettings& settings, const Catalog& catalog);
v1::MatchSettings to_wire(const MatchPlan& plan, const Catalog& catalog);

}  // namespace broadside
