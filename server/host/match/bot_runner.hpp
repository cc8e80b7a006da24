#pragma once

#include <functional>
#include <map>
#include <span>

#include "server/battle/battle.hpp"
#include "server/bots/bot_controller.hpp"
#include "server/host/match/command_buffer.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// Runs a bot for each ship afloat whose seat has no connected player. Bots get their team's events
// and snapshots at each flush, and their orders are validated like a player's.
class BotRunner {
 public:
  // What a bot receives when it takes over a ship, as a player does on joining.
  struct JoinData {
    std::function<v1::Joined(const Seat&)> joined;
    std::function<std::span<const EncodedEvent>()> recap;
  };

  // The content must outlive the runner.
  explicit BotRunner(const v1::Content& content) : content_(content) {}

  // Gives the bots their events, which must have their messages, and collects their orders.
  void command(std::span<const Seat> without_player, const Battle& battle,
               std::span<const EncodedEvent> new_events, const JoinData& join_data,
               CommandBuffer& command_buffer);

 private:
  struct SeatedBot {
    const Seat* seat;
    BotController* controller;
  };

  static void deliver(std::span<const EncodedEvent> events, Audience audience,
                      std::span<const SeatedBot> bots);
  static void give_orders(const SeatedBot& bot, const v1::Snapshot& snapshot, const Battle& battle,
                          CommandBuffer& command_buffer);

  const v1::Content& content_;
  std::map<ShipId, BotController> controllers_;
};

}  // namespace broadside
