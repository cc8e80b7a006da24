#pragma once

#include "server/battle/catalog/catalog.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Reads a ship file's [consumables] and [upgrades]. Throws InputError.
void read_consumables_and_upgrades(const TomlTable& file, ShipClass& ship);

}  // namespace broadside
