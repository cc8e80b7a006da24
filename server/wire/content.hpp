#pragma once

#include "proto/messages.hpp"
#include "server/battle/catalog.hpp"
#include "server/battle/settings.hpp"

namespace broadside {

v1::Content to_wire(const Catalog& catalog);

// The seed stays behind: with it a client could foresee dispersion and ricochets.
v1::MatchSettings to_wire(const MatchSettings& settings, const Catalog& catalog);

}  // namespace broadside
