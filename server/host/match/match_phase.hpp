#pragma once

namespace broadside {

// The life cycle of a hosted match. It goes from `running` either through `ending` to `ended`, or
// to `saving`. A match that is recovered after its end starts as `ended`.
enum class MatchPhase {
  running,  // Clients may join, and ticks run.
  ending,   // The battle is over, and its last flush is being recorded and sent.
  ended,    // The match is kept for a while, for clients that resume to get its last events.
  saving,   // The server is stopping. The unfinished match is dropped after one last flush.
};

constexpr bool has_ended(MatchPhase phase) {
  return phase == MatchPhase::ending || phase == MatchPhase::ended;
}

}  // namespace broadside
