#include "server/duel/offline_match.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <limits>
#include <string>
#include <utility>

#include "common/check.hpp"

namespace broadside {

// The teams spawn in turn, as the seats of a hosted match do. A bot's id sets when it first fires,
// so the team that gets the first id alternates with the seed.
OfflineMatch::OfflineMatch(MatchPlan plan, const std::shared_ptr<const Catalog>& catalog,
                           const v1::Content& content, const Fleets& fleets,
                           std::unique_ptr<Recorder> recorder)
    : plan_(std::move(plan)),
      recorder_(std::move(recorder)),
      battle_(plan_.battle_settings(), catalog),
      bot_runner_(content, plan_, state_, battle_) {
  BROADSIDE_CHECK(plan_.duration_s > 0);
  command_buffer_.add(StartBattle{});
  for (std::size_t place = 0; place < std::max(fleets[0].size(), fleets[1].size()); ++place) {
    for (Team turn = 1; turn <= team_count; ++turn) {
      const auto team = static_cast<Team>(1 + (plan_.battle.seed + turn) % team_count);
      if (place >= fleets[team - 1].size()) continue;
      const std::size_t number = command_buffer_.pending_spawns().size() + 1;
      command_buffer_.add_spawn({.ship_class = fleets[team - 1][place],
                                 .team = team,
                                 .throttle = 1,
                                 .at_team_spawn = true},
                                {.player_name = "Bot " + std::to_string(number), .is_bot = true});
    }
  }
}

Ending OfflineMatch::play(const std::function<void(const TickReport&)>& on_tick,
                          const std::function<void(std::span<const EncodedEvent>)>& on_flush) {
  const long ticks_per_flush = std::max(1L, std::lround(plan_.battle.tick_hz / plan_.flush_hz));
  std::vector<EncodedEvent> past;
  const auto recap = [&]() -> std::span<const EncodedEvent> {
    return past = event_buffer_.recap(state_, battle_);
  };
  while (!state_.ending) {
    for (long tick = 0; tick < ticks_per_flush && !state_.ending; ++tick) on_tick(step());
    if (state_.ending) event_buffer_.add_ending(*state_.ending, battle_);
    on_flush(event_buffer_.events());
    if (recorder_) record_flush();
    bot_runner_.command({}, event_buffer_.events(), recap, command_buffer_);
    event_buffer_.clear();
  }
  return *state_.ending;
}

const TickReport& OfflineMatch::step() {
  const TickReport& report = battle_.step(command_buffer_.commands());
  if (recorder_) recorder_->record_tick(command_buffer_.commands(), battle_);
  for (const CommandBuffer::PendingSpawn& spawn : command_buffer_.pending_spawns()) {
    const Receipt& receipt = report.receipts[spawn.command];
    BROADSIDE_CHECK(!receipt.refusal);
    event_buffer_.add_joined(receipt.id, state_.roster.emplace_back(spawn.line), battle_);
  }
  command_buffer_ = {};
  event_buffer_.add_tick(report);
  event_buffer_.encode_pending(std::numeric_limits<std::size_t>::max(), battle_);
  state_.ending = battle_.state().progress.ending;
  return report;
}

// A recorder drops what the disk does not take in time, so the match waits for it now and then.
void OfflineMatch::record_flush() {
  constexpr std::uint32_t flushes_per_wait = 100;
  if (!state_.ending && ++flushes_recorded_ % flushes_per_wait != 0)
    return recorder_->flush(event_buffer_.events(), state_, battle_, {});
  const auto written = std::make_shared<std::promise<void>>();
  const std::future<void> is_written = written->get_future();
  recorder_->flush(event_buffer_.events(), state_, battle_, [written] { written->set_value(); });
  is_written.wait();
}

}  // namespace broadside
