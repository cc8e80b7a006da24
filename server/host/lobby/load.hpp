#pragma once

#include <optional>
#include <span>

#include "server/host/host.hpp"
#include "server/host/match/workload.hpp"

namespace broadside {

// How near a server is to the most that it can run on time.
struct Load {
  double share = 0;  // As HostStatus::load_share.
  bool is_late = false;

  // Lateness under low load has an outside cause, so refusing matches would not help.
  bool exceeds(double share_max) const { return share > share_max / (is_late ? 2 : 1); }
};

// Takes the workload of each running match that follows the clock. Stepped matches use only spare
// time, and do not count.
Load load_of(std::span<const std::optional<Workload::Shares>> matches, SocketLoad sockets,
             const HostSettings& settings);

}  // namespace broadside
