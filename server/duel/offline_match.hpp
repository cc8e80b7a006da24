#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "server/host/match/bot_runner.hpp"
#include "server/host/replication/event_buffer.hpp"
#include "server/journal/write/recorder.hpp"

namespace broadside {

// The ships of each team, as indices into Catalog::ship_classes.
using Fleets = std::array<std::vector<std::uint32_t>, team_count>;

// A match between bots, with no clients and no clock. It is made of the parts of a hosted match, so
// its bots know only what the fog of war lets their team know, and its recording is a server's.
class OfflineMatch {
 public:
  // The content must outlive the match. The recorder may be null.
  OfflineMatch(MatchPlan plan, const std::shared_ptr<const Catalog>& catalog,
               const v1::Content& content, const Fleets& fleets,
               std::unique_ptr<Recorder> recorder);
  OfflineMatch(const OfflineMatch&) = delete;
  OfflineMatch& operator=(const OfflineMatch&) = delete;

  // Plays the whole match, and returns once it is recorded. `on_tick` gets each tick's report, and
  // `on_flush` all events as messages, including the roster and the ending.
  Ending play(const std::function<void(const TickReport&)>& on_tick,
              const std::function<void(std::span<const EncodedEvent>)>& on_flush);

  const Battle& battle() const { return battle_; }

 private:
  const TickReport& step();
  void record_flush();

  const MatchPlan plan_;
  const std::unique_ptr<Recorder> recorder_;
  std::uint32_t flushes_recorded_ = 0;
  Battle battle_;
  MatchState state_;
  CommandBuffer command_buffer_;
  EventBuffer event_buffer_{battle_, true};
  BotRunner bot_runner_;
};

}  // namespace broadside
