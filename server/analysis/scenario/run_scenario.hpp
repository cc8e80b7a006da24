#pragma once

#include <functional>
#include <span>

#include "broadside/events.hpp"
#include "server/battle/battle.hpp"
#include "server/content/scenarios/scenario_file.hpp"

namespace broadside {

// Is called with each tick's events, and the battle as it is after that tick.
using TickListener = std::function<void(std::span<const Event>, const Battle&)>;

// Runs until every shell has ended. Throws InputError if the battle refuses a shot.
void run_scenario(const Scenario& scenario, const TickListener& listener);

}  // namespace broadside
