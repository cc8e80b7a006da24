#pragma once

#include <optional>
#include <vector>

#include "server/battle/modes/mode.hpp"

namespace broadside {

// Takes a battle through its phases, runs its mode, and gives the verdict.
class Referee {
 public:
  explicit Referee(const TickContext& context);

  void begin_tick() const;
  void end_tick() const;  // Call it when the tick's events are in order of time.

 private:
  const TickContext& context_;
  const Mode* mode_;
};

Receipt hold_start(const HoldStart& hold, const TickContext& context);
Receipt start_battle(const StartBattle& start, const TickContext& context);

// Returns the refusal if the phase forbids the command.
std::optional<Refusal> refusal_in_phase(const Command& command, Phase phase);

// Returns events that tell a new client the current phase, zones and points.
std::vector<Event> progress_events(const BattleState& state, const BattleSettings& settings);

}  // namespace broadside
