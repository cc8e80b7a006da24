#pragma once

#include <memory>

#include "proto/messages.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"

namespace broadside {

// Answers a `shot`, `plate` or `paint` query with the code of `broadside shot`. The query's numbers
// must be finite. `default_rules` apply unless it names another ruleset.
v1::Answer inspect(const v1::Query& query, const std::shared_ptr<const Catalog>& catalog,
                   const Rules& default_rules);

}  // namespace broadside
