#pragma once

#include <map>
#include <span>
#include <vector>

#include "server/base/room_state.hpp"
#include "server/host/audience.hpp"

namespace broadside {

// A match's events on their way to being told: those since the last flush, and the launch of each
// shell that is still in flight, whose knots would be dear to work out again for each newcomer.
class Chronicle {
 public:
  explicit Chronicle(const Match& match);

  void add(const Event& event, const Match& match);
  void add_joining(ShipId ship_id, const RosterLine& line, const Match& match);
  void add_ending(const Ending& ending, const Match& match);

  std::span<const Notice> news() const { return news_; }
  void forget_news() { news_.clear(); }

  // The past events that still matter.
  std::vector<Notice> recap(const RoomState& state, const Match& match) const;

 private:
  std::vector<Notice> news_;
  std::map<ShellId, Notice> launches_;
};

}  // namespace broadside
