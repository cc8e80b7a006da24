#pragma once

#include "broadside/ids.hpp"

namespace broadside {

enum class Phase {
  waiting,    // Ships and weapons are held until a StartBattle.
  countdown,  // They are still held.
  battle,
  ending,  // Weapons are held, and the verdict waits for what is in flight.
};

// How a match ended. A battle itself ends only by `sunk`, `time` or `points`.
struct Ending {
  enum class Reason { sunk, abandoned, time, director, points, forfeit };

  Reason reason = Reason::abandoned;
  Team winner = no_team;  // None in a draw.

  bool operator==(const Ending&) const = default;
};

}  // namespace broadside
