#include "server/host/lobby/load.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace broadside {
namespace {

// Other programs use cores too, so ticks and orders can be late well below the load limit.
constexpr double late_share_max = 0.03;

double median(std::vector<double>& values) {
  const auto found = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, found);
  return *found;
}

}  // namespace

// A match that has no measurement yet counts as the median of the others, so that a rush of players
// cannot overload the server.
Load load_of(std::span<const std::optional<Workload::Shares>> matches, SocketLoad sockets,
             const HostSettings& settings) {
  std::vector<double> of_thread;
  std::vector<double> late;
  for (const std::optional<Workload::Shares>& shares : matches) {
    if (!shares) continue;
    of_thread.push_back(shares->of_thread);
    late.push_back(shares->late);
  }
  if (of_thread.empty()) return {};
  const auto unmeasured = static_cast<double>(matches.size() - of_thread.size());
  const double measured = std::accumulate(of_thread.begin(), of_thread.end(), 0.0);
  const double tick_threads = measured + unmeasured * median(of_thread);
  return {.share = std::max({tick_threads / settings.tick_threads, sockets.busiest_share,
                             (tick_threads + sockets.threads) / settings.cores}),
          .is_late = median(late) > late_share_max};
}

}  // namespace broadside
