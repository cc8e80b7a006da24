#pragma once

#include "server/battle/catalog/shell_models.hpp"
#include "server/battle/movement/ship_movement.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Executes a command at the start of a tick, or returns the reason for refusing it.
Receipt execute(const Command& command, const ShellModels& shell_models, ShipMovement& motion,
                const TickContext& context);

}  // namespace broadside
