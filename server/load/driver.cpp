#include "server/load/driver.hpp"

#include <algorithm>
#include <utility>

#include "server/load/ai_bot.hpp"
#include "server/load/replay.hpp"

namespace broadside {

LoadDriver::LoadDriver(Network& network, LoadTarget target, LoadPlan plan, Client::Handler watcher)
    : plan_(std::move(plan)), began_s_(network.now_s()), run_{network, std::move(target)} {
  if (plan_.aim_hz > 0) run_.aim_pacer.emplace(network, plan_.aim_hz);
  if (watcher) spectator_.emplace(network, run_.target.server, "watcher", std::move(watcher));
  launch_those_due();
}

bool LoadDriver::update() {
  bool is_busy = false;
  for (const auto& group : groups_) is_busy = group->update() || is_busy;
  if (run_.bots.size() == plan_.clients) return is_busy;

  // The ramp is abandoned if the server has rejected every bot so far.
  if (!is_busy && std::ranges::none_of(run_.bots, &LoadBot::was_welcomed)) return false;
  launch_those_due();
  return true;
}

LoadReport LoadDriver::report() const {
  LoadReport report = run_.report;
  report.clients = plan_.clients;
  report.matches = run_.matches.size();
  for (const auto& [match_id, counts] : run_.matches) {
    report.shells_fired += counts.shells_fired;
    report.plate_hits += counts.plate_hits;
  }
  std::uint64_t bytes = 0;
  double client_s = 0;
  for (const LoadBot* const bot : run_.bots) {
    bot->add_to(report);
    bytes += bot->bytes();
    client_s += bot->active_s();
  }
  if (client_s > 0) report.bytes_per_client_s = static_cast<double>(bytes) / client_s;
  return report;
}

void LoadDriver::launch_those_due() {
  const double elapsed_s = run_.network.now_s() - began_s_;
  while (run_.bots.size() < plan_.clients) {
    const std::size_t launched = run_.bots.size();
    if (elapsed_s < plan_.ramp_s * static_cast<double>(launched) / plan_.clients) return;
    if (plan_.script) {
      const std::size_t player_count =
          std::min(plan_.script->players.size(), plan_.clients - launched);
      groups_.push_back(launch_replayed_match(run_, *plan_.script, player_count, plan_.repeats));
    } else {
      groups_.push_back(launch_ai_bot(run_, launched == 0 && spectator_ ? &*spectator_ : nullptr));
    }
  }
}

}  // namespace broadside
