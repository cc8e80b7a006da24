#pragma once

#include "server/battle/catalog/catalog.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Throws InputError, with the likely fix, if a figure of a loaded ship is almost surely in the
// wrong unit. Lengths are judged against the ship's own, so that a model boat still loads.
void refuse_wrong_units(const TomlTable& file, const ShipClass& ship);

}  // namespace broadside
