#pragma once

#include <memory>
#include <vector>

#include "server/journal/journal.hpp"

namespace broadside::test {

// A match as a host would run it: two lines of ships that steer at random and fire at each other.
// What happens follows from the plan and the tick alone, so a rebuilt one goes on as the first
// would.
class ScriptedMatch {
 public:
  ScriptedMatch(const MatchPlan& plan, const std::shared_ptr<const Catalog>& catalog,
                std::unique_ptr<Recorder> given_recorder);
  explicit ScriptedMatch(RecoveredMatch rebuilt);

  void tick(std::vector<Command> commands = {});
  void flush(Recorder::Done done = {});
  void play(std::uint32_t ticks);  // With a flush after every third.
  void end(Recorder::Done done = {});

  Battle battle;
  MatchState match_state;
  std::unique_ptr<Recorder> recorder;
  std::vector<std::string> emitted;  // The events of its flushes.
  double recording_ns = 0;           // The time spent in the recorder.

 private:
  void give_orders(std::vector<Command>& commands);
  void add_to_roster(std::vector<Command>& commands);

  MatchPlan plan_;
  std::vector<EncodedEvent> events_;
};

}  // namespace broadside::test
