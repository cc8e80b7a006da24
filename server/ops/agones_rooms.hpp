#pragma once

#include <cstdint>
#include <deque>

#include "server/base/environment.hpp"
#include "server/host/host.hpp"

namespace broadside {

// Works out what Agones's `rooms` counter stands for. An allocation raises it and says no more, so
// rooms and matches are paired by number: a match that begins claims the room that has waited
// longest, and a room is free once there are fewer matches than claimed rooms.
class RoomLedger {
 public:
  explicit RoomLedger(Instant::duration claim_timeout) : claim_timeout_(claim_timeout) {}

  // Returns by how much to lower the counter, and takes that as done. If it never is, the surplus
  // looks like allocations that nobody comes for, and is given back as those are: so no request
  // need be repeated. Read the count after the status, so that it holds the room of every match.
  std::size_t settle(Instant now, const HostStatus& status, std::size_t count);

  // Rooms whose players may be on their way.
  std::size_t unclaimed() const { return unclaimed_.size(); }

 private:
  void follow_count(Instant now, std::size_t count);
  void claim(Instant now, const HostStatus& status);

  Instant::duration claim_timeout_;
  std::deque<Instant> unclaimed_;  // When each was first seen, the oldest first.
  std::deque<Instant> roomless_;   // When each match was, that has just begun and found no room.
  std::size_t claimed_ = 0;
  std::uint64_t matches_begun_ = 0;
};

}  // namespace broadside
