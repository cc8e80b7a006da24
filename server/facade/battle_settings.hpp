#pragma once

#include <string_view>

#include "broadside/simulation.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"

// Checks what a library's user gives. Both functions throw InputError.
namespace broadside {

double checked(std::string_view name, double value, double min, double max);

BattleSettings battle_settings(const SimulationSettings& given, const Catalog& catalog);

}  // namespace broadside
