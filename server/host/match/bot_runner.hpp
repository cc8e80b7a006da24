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
class Crews {
 public:
  // What a captain is given on taking over, as a player is on joining.
  struct Briefing {
    std::function<v1::Joined(const Seat&)> joined;
    std::function<std::span<const Notice>()> recap;
  };

  // The content must outlive it.
  explicit Crews(const v1::Content& content) : content_(content) {}

  void command(std::span<const Seat> unmanned, const Match& match, std::span<const Notice> news,
               const Briefing& briefing, Agenda& agenda);

 private:
  struct Post {
    const Seat* seat;
    Captain* captain;
  };

  static void hear(std::span<const EncodedEvent> events, std::span<const Post> posts);
  static void give_orders(const Post& post, const v1::Snapshot& snapshot, const Match& match,
                          Agenda& agenda);

  const v1::Content& content_;
  std::map<ShipId, Captain> captains_;
};

}  // namespace broadside
