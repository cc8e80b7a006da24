#include "server/ops/agones_rooms.hpp"

#include <algorithm>

namespace broadside {
namespace {

// The sidecar learns of an allocation through Kubernetes, so a fast player can arrive first.
constexpr std::chrono::seconds sidecar_lag_max{10};

}  // namespace

std::size_t RoomLedger::settle(Instant now, const HostStatus& status, std::size_t count) {
  follow_count(now, count);
  claim(now, status);

  claimed_ = std::min(claimed_, status.matches);
  while (matches_without_room_.size() > status.matches - claimed_)
    matches_without_room_.pop_front();
  while (!unclaimed_.empty() && now - unclaimed_.front() >= claim_timeout_) unclaimed_.pop_front();
  return count - claimed_ - unclaimed_.size();
}

void RoomLedger::follow_count(Instant now, std::size_t count) {
  claimed_ = std::min(claimed_, count);
  unclaimed_.resize(count - claimed_, now);
}

void RoomLedger::claim(Instant now, const HostStatus& status) {
  while (!matches_without_room_.empty() && now - matches_without_room_.front() > sidecar_lag_max)
    matches_without_room_.pop_front();
  for (; matches_begun_ < status.matches_begun; ++matches_begun_)
    matches_without_room_.push_back(now);
  for (; !matches_without_room_.empty() && !unclaimed_.empty(); ++claimed_) {
    matches_without_room_.pop_front();
    unclaimed_.pop_front();
  }
}

}  // namespace broadside
