#pragma once

#include <memory>
#include <stdexcept>

#include "server/load/bot.hpp"
#include "server/load/script.hpp"

namespace broadside {

// The server will never make a copy of the recorded match. It names the cause and the cure.
class ReplayRefused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Bots for the first parts of a script, which must outlive them. They create a match like the
// recorded one, join it in order and give each order at its time; and again, if they are to repeat.
// Their `update` throws ReplayRefused.
std::unique_ptr<BotGroup> launch_replayed_match(LoadRun& run, const LoadScript& script,
                                                std::size_t parts, bool repeats);

}  // namespace broadside
