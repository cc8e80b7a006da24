#pragma once

#include <variant>

#include "proto/messages.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// The match that a client asks for. What it leaves open is as in `settings`, the seed included.
std::variant<MatchPlan, v1::Refusal> plan_match(const v1::CreateMatch& request,
                                                const Rights& rights, const HostSettings& settings,
                                                const Catalog& catalog);

}  // namespace broadside
