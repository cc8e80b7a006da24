#include "server/host/match/bot_runner.hpp"

#include "server/host/match/orders.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside {

void Crews::command(std::span<const Seat> unmanned, const Match& match,
                    std::span<const Notice> news, const Briefing& briefing, Agenda& agenda) {
  std::map<ShipId, Captain> relieved = std::move(captains_);
  captains_.clear();
  for (Team team = 1; team <= team_count; ++team) {
    std::vector<Post> old_hands;
    std::vector<Post> newcomers;
    for (const Seat& seat : unmanned) {
      if (seat.team != team || match.state().ships[seat.ship_id - 1].sunk) continue;
      if (auto stays = relieved.extract(seat.ship_id)) {
        old_hands.push_back({&seat, &captains_.insert(std::move(stays)).position->second});
      } else {
        const auto added = captains_.try_emplace(seat.ship_id, content_, briefing.joined(seat));
        newcomers.push_back({&seat, &added.first->second});
      }
    }
    if (!old_hands.empty()) hear(tell({team}, news), old_hands);
    if (!newcomers.empty()) hear(tell({team}, briefing.recap()), newcomers);
    thread_local v1::Snapshot snapshot;
    write_snapshot(match, team, snapshot);
    for (const Post& post : old_hands) give_orders(post, snapshot, match, agenda);
    for (const Post& post : newcomers) give_orders(post, snapshot, match, agenda);
  }
}

void Crews::hear(std::span<const EncodedEvent> events, std::span<const Post> posts) {
  v1::Event event;
  for (const EncodedEvent& bytes : events) {
    event.ParseFromString(*bytes);
    for (const Post& post : posts) post.captain->hear(event);
  }
}

void Crews::give_orders(const Post& post, const v1::Snapshot& snapshot, const Match& match,
                        Agenda& agenda) {
  for (const v1::Order& order : post.captain->command(snapshot)) {
    if (!check_order(order)) take_order(order, *post.seat, match, agenda);
  }
}

}  // namespace broadside
