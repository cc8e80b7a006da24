#include "server/ops/agones_rooms.hpp"

#include <algorithm>

namespace broadside {
namespace {

// The sidecar hears of an allocation through Kubernetes, and a quick player can be here first.
constexpr std::chrono::seconds sidecar_lag_max{10};

}  // namespace

std::size_t RoomLedger::settle(Instant now, const HostStatus& status, std::size_t count) {
  follow_count(now, count);
  claim(now, status);

  claimed_ = std::min(claimed_, status.matches);
  while (roomless_.size() > status.matches - claimed_) roomless_.pop_front();
  while (!unclaimed_.empty() && now - unclaimed_.front() >= claim_timeout_) unclaimed_.pop_front();
  return count - claimed_ - unclaimed_.size();
}

void RoomLedger::follow_count(Instant now, std::size_t count) {
  claimed_ = std::min(claimed_, count);
  unclaimed_.resize(count - claimed_, now);
}

void RoomLedger::claim(Instant now, const HostStatus& status) {
  while (!roomless_.empty() && now - roomless_.front() > sidecar_lag_max) roomless_.pop_front();
  for (; matches_begun_ < status.matches_begun; ++matches_begun_) roomless_.push_back(now);
  for (; !roomless_.empty() && !unclaimed_.empty(); ++claimed_) {
    roomless_.pop_front();
    unclaimed_.pop_front();
  }
}

}  // namespace broadside
