#pragma once

#include <cstdint>
#include <deque>

#include "server/base/environment.hpp"
#include "server/host/host.hpp"

namespace broadside {

// Pairs Agones's `rooms` counter with matches. An allocation only increments the counter, so they
// are paired by count: a new match claims the oldest unclaimed room, and a room is freed once there
// are fewer matches than claimed rooms.
class RoomLedger {
 public:
  explicit RoomLedger(Instant::duration claim_timeout) : claim_timeout_(claim_timeout) {}

  // Returns how much to lower the counter, and assumes that this is done. If the request is lost,
  // the surplus looks like unclaimed allocations and times out, so no request need be repeated.
  // Read `count` after `status`, so that it includes the room of every match.
  std::size_t settle(Instant now, const HostStatus& status, std::size_t count);

  // Counts the rooms whose players may still arrive.
  std::size_t unclaimed() const { return unclaimed_.size(); }

 private:
  void follow_count(Instant now, std::size_t count);
  void claim(Instant now, const HostStatus& status);

  Instant::duration claim_timeout_;
  std::deque<Instant> unclaimed_;  // When each unclaimed room was first seen, oldest first.
  // When each new match that found no room was first seen.
  std::deque<Instant> matches_without_room_;
  std::size_t claimed_ = 0;
  std::uint64_t matches_begun_ = 0;
};

}  // namespace broadside
