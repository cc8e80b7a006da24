#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "server/base/match_plan.hpp"
#include "server/battle/battle.hpp"
#include "server/bots/bot_controller.hpp"
#include "server/host/match/command_buffer.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// Runs the bots of a match: those that a director spawned and, if the match has bots, one for each
// seat with no connected player. Bots get their team's events and snapshots at each flush, and
// their orders are validated like a player's.
class BotRunner {
 public:
  using Recap = std::function<std::span<const EncodedEvent>()>;

  // The arguments must outlive the runner.
  BotRunner(const v1::Content& content, const MatchPlan& plan, const MatchState& state,
            const Battle& battle)
      : content_(content), plan_(plan), state_(state), battle_(battle) {}

  // Gives the bots their events, and collects their orders. A bot that takes over a ship gets the
  // recap instead, as a player does on joining.
  void command(const std::vector<bool>& connected_seats, std::span<const EncodedEvent> new_events,
               const Recap& recap, CommandBuffer& command_buffer);

 private:
  using Bot = std::pair<const ShipId, BotController>;

  bool has_bot(const Ship& ship, const std::vector<bool>& connected_seats) const;
  Bot& add_bot(const Ship& ship);
  BotGoal goal_of(ShipId ship_id) const;
  static void deliver(std::span<const EncodedEvent> events, Audience audience,
                      std::span<Bot* const> bots);
  void give_orders(Bot& bot, const v1::Snapshot& snapshot, CommandBuffer& command_buffer) const;

  const v1::Content& content_;
  const MatchPlan& plan_;
  const MatchState& state_;
  const Battle& battle_;
  // These two are made for the first bot.
  v1::MatchSettings settings_;
  std::shared_ptr<const bots::Chart> chart_;
  std::map<ShipId, BotController> controllers_;
};

}  // namespace broadside
