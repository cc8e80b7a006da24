#include "server/host/match/bot_runner.hpp"

#include "server/wire/content.hpp"
#include "server/wire/orders.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside {

void BotRunner::command(const std::vector<bool>& connected_seats,
                        std::span<const EncodedEvent> new_events, const Recap& recap,
                        CommandBuffer& command_buffer) {
  std::map<ShipId, BotController> previous = std::move(controllers_);
  controllers_.clear();
  for (Team team = 1; team <= team_count; ++team) {
    std::vector<Bot*> existing;
    std::vector<Bot*> newcomers;
    for (const Ship& ship : battle_.state().ships) {
      if (ship.team != team || !has_bot(ship, connected_seats)) continue;
      if (auto stays = previous.extract(ship.id)) {
        existing.push_back(&*controllers_.insert(std::move(stays)).position);
      } else {
        newcomers.push_back(&add_bot(ship));
      }
    }
    if (existing.empty() && newcomers.empty()) continue;
    if (!existing.empty()) deliver(new_events, {team}, existing);
    if (!newcomers.empty()) deliver(recap(), {team}, newcomers);
    thread_local v1::Snapshot snapshot;
    write_snapshot(battle_, team, snapshot);
    for (Bot* const bot : existing) give_orders(*bot, snapshot, command_buffer);
    for (Bot* const bot : newcomers) give_orders(*bot, snapshot, command_buffer);
  }
}

bool BotRunner::has_bot(const Ship& ship, const std::vector<bool>& connected_seats) const {
  const RosterLine& line = state_.roster[ship.id - 1];
  if (ship.sunk || (line.goal && line.goal->is_idle)) return false;
  return line.seat_id == no_seat ? line.is_bot : plan_.bots && !connected_seats[line.seat_id - 1];
}

// A bot seeds its random choices from the match id and the seat id. It is given the seed as the
// match id, so that the seed alone determines the battle. A bot with no seat gets an unused id.
BotRunner::Bot& BotRunner::add_bot(const Ship& ship) {
  if (!chart_) {
    settings_ = to_wire(plan_, battle_.catalog());
    chart_ = bots::chart_of(settings_);
    drop_islands(settings_);
  }
  const SeatId seat_id = state_.roster[ship.id - 1].seat_id;
  v1::Joined joined;
  joined.set_match_id(static_cast<MatchId>(plan_.battle.seed));
  joined.set_role(v1::ROLE_PLAYER);
  joined.set_seat_id(seat_id != no_seat ? seat_id : plan_.seats + ship.id);
  joined.set_team(ship.team);
  joined.set_ship_id(ship.id);
  *joined.mutable_settings() = settings_;
  return *controllers_.try_emplace(ship.id, content_, std::move(joined), chart_).first;
}

// A director sees every ship, so a bot that it sends at a target is told where that is.
BotGoal BotRunner::goal_of(ShipId ship_id) const {
  const DirectorGoal goal = state_.roster[ship_id - 1].goal.value_or(DirectorGoal{});
  if (goal.target_id == no_ship) return {goal.place_m};
  const Ship& target = battle_.state().ships[goal.target_id - 1];
  if (target.sunk) return {};
  return {Vec3{target.pose.position_m.x, 0, target.pose.position_m.z}, target.id};
}

void BotRunner::deliver(std::span<const EncodedEvent> events, Audience audience,
                        std::span<Bot* const> bots) {
  v1::Event parsed;
  for (const EncodedEvent& event : events) {
    if (!audience.may_know(event)) continue;
    if (!event.message) parsed.ParseFromString(*event.bytes);
    for (Bot* const bot : bots) bot->second.on_event(event.message ? *event.message : parsed);
  }
}

void BotRunner::give_orders(Bot& bot, const v1::Snapshot& snapshot,
                            CommandBuffer& command_buffer) const {
  auto& [ship_id, controller] = bot;
  controller.set_goal(goal_of(ship_id));
  for (const v1::Order& order : controller.command(snapshot)) {
    if (!check_order(order)) command_buffer.add_order(order, ship_id, battle_);
  }
}

}  // namespace broadside
