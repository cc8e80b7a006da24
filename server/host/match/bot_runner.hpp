#pragma once

#include <functional>
#include <map>
#include <span>

#include "server/battle/battle.hpp"
#include "server/bots/bot_controller.hpp"
#include "server/host/match/command_buffer.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// The bots of one match: a captain for each ship afloat whose seat has no player in it. They are
// told what their team is told, when it is told, and their orders are checked as a player's are.
class BotRunner {
 public:
  // What a captain is given on taking over, as a player is on joining.
  struct JoinData {
    std::function<v1::Joined(const Seat&)> joined;
    std::function<std::span<const EncodedEvent>()> recap;
  };

  // The content must outlive it.
  explicit BotRunner(const v1::Content& content) : content_(content) {}

  void command(std::span<const Seat> without_player, const Battle& battle,
               std::span<const EncodedEvent> new_events, const JoinData& join_data,
               CommandBuffer& command_buffer);

 private:
  struct SeatedBot {
    const Seat* seat;
    BotController* controller;
  };

  static void deliver(std::span<const EventBytes> events, std::span<const SeatedBot> bots);
  static void give_orders(const SeatedBot& bot, const v1::Snapshot& snapshot, const Battle& battle,
                          CommandBuffer& command_buffer);

  const v1::Content& content_;
  std::map<ShipId, BotController> controllers_;
};

}  // namespace broadside
