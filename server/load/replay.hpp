#pragma once

#include <memory>
#include <stdexcept>

#include "server/load/bot.hpp"
#include "server/load/script.hpp"

namespace broadside {

// The server has permanently refused to create a copy of the recorded match.
class ReplayRefused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Starts bots for the first players of a script, which must outlive them. They create a match like
// the recorded one, join it in order, and send each order at its recorded time. With `repeats` they
// then start over. Their `update` throws ReplayRefused.
std::unique_ptr<BotGroup> launch_replayed_match(LoadRun& run, const LoadScript& script,
                                                std::size_t player_count, bool repeats);

}  // namespace broadside
