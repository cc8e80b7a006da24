#pragma once

#include <functional>
#include <span>

#include "broadside/events.hpp"
#include "server/battle/battle.hpp"
#include "server/content/scenarios/scenario_file.hpp"

namespace broadside {

// Gets each tick's events, with the match as it is after that tick.
using TickListener = std::function<void(std::span<const Event>, const Battle&)>;

// Runs until every shell has ended. Throws InputError at a shot that the match refuses.
void run_scenario(const Scenario& scenario, const TickListener& listener);

}  // namespace broadside
