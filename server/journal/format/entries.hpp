#pragma once

#include <string>
#include <variant>
#include <vector>

#include "broadside/commands.hpp"
#include "server/base/encoded_event.hpp"
#include "server/journal/format/match_state_delta.hpp"

// What follows the header of a recording.
namespace broadside {

struct RecordedTick {
  std::uint32_t tick = 0;
  std::vector<Command> commands;  // Refused ones included. Their numbers are within limits.
  std::uint32_t digest = 0;       // Of the state after the tick.
};

// A flush is recorded after the ticks whose events it holds.
struct RecordedFlush {
  std::uint32_t tick = 0;  // The next tick to run.
  double unix_s = 0;
  std::vector<EncodedEvent> events;
  std::string snapshot;      // A v1::Snapshot as spectators get it. Most flushes have none.
  std::string checkpoint;    // For `decode_checkpoint`. Most flushes have none.
  std::string result;        // JSON, in the flush that ends the match.
  std::string restarted_by;  // The server's version, in its first flush of a recovered match.
  bool is_save = false;      // The flush was sent to nobody, and exists for its checkpoint.
  MatchStateDelta delta;     // From the previous flush; with a checkpoint, from an empty state.
};

using RecordingEntry = std::variant<RecordedTick, RecordedFlush>;

}  // namespace broadside
