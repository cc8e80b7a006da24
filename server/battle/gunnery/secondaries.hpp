#pragma once

#include "server/battle/catalog/shell_models.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// About twice a second, each secondary battery picks a target, leads it, and fires the turrets that
// are ready. It takes the ship's named target, or else the nearest enemy, among those that the team
// sees and that are within its range and arcs, with neither land nor an ally in between.
void fire_secondaries(const ShellModels& shell_models, const TickContext& context);

}  // namespace broadside
