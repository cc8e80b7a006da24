#pragma once

#include <variant>

#include "proto/messages.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// Builds the plan for a `create_match`. Unset fields, including the seed, come from `settings`.
std::variant<MatchPlan, v1::Refusal> plan_match(const v1::CreateMatch& request,
                                                const Rights& rights, const HostSettings& settings,
                                                const Catalog& catalog);

}  // namespace broadside
