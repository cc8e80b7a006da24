#pragma once

#include <memory>

#include "server/load/bot.hpp"

namespace broadside {

// Starts one AI bot, which joins by quick play and does so again when its match ends. The
// spectator, if given, follows it.
std::unique_ptr<BotGroup> launch_ai_bot(LoadRun& run, Client* spectator);

}  // namespace broadside
