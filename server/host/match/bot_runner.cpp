#include "server/host/match/bot_runner.hpp"

#include "server/host/match/orders.hpp"
#include "server/wire/orders.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside {

void BotRunner::command(std::span<const Seat> without_player, const Battle& battle,
                        std::span<const EncodedEvent> new_events, const JoinData& join_data,
                        CommandBuffer& command_buffer) {
  std::map<ShipId, BotController> previous = std::move(controllers_);
  controllers_.clear();
  for (Team team = 1; team <= team_count; ++team) {
    std::vector<SeatedBot> existing;
    std::vector<SeatedBot> newcomers;
    for (const Seat& seat : without_player) {
      if (seat.team != team || battle.state().ships[seat.ship_id - 1].sunk) continue;
      if (auto stays = previous.extract(seat.ship_id)) {
        existing.push_back({&seat, &controllers_.insert(std::move(stays)).position->second});
      } else {
        const auto added = controllers_.try_emplace(seat.ship_id, content_, join_data.joined(seat));
        newcomers.push_back({&seat, &added.first->second});
      }
    }
    if (!existing.empty()) deliver(new_events, {team}, existing);
    if (!newcomers.empty()) deliver(join_data.recap(), {team}, newcomers);
    thread_local v1::Snapshot snapshot;
    write_snapshot(battle, team, snapshot);
    for (const SeatedBot& bot : existing) give_orders(bot, snapshot, battle, command_buffer);
    for (const SeatedBot& bot : newcomers) give_orders(bot, snapshot, battle, command_buffer);
  }
}

void BotRunner::deliver(std::span<const EncodedEvent> events, Audience audience,
                        std::span<const SeatedBot> bots) {
  for (const EncodedEvent& event : events) {
    if (!audience.may_know(event)) continue;
    for (const SeatedBot& bot : bots) bot.controller->on_event(*event.message);
  }
}

void BotRunner::give_orders(const SeatedBot& bot, const v1::Snapshot& snapshot,
                            const Battle& battle, CommandBuffer& command_buffer) {
  for (const v1::Order& order : bot.controller->command(snapshot)) {
    if (!check_order(order)) take_order(order, *bot.seat, battle, command_buffer);
  }
}

}  // namespace broadside
