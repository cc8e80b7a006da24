#pragma once

#include <memory>

#include "server/load/bot.hpp"

namespace broadside {

// One captain, who joins any match, and another when that has ended. The spectator, if there is
// one, follows it.
std::unique_ptr<BotGroup> launch_ai_bot(LoadRun& run, Client* spectator);

}  // namespace broadside
