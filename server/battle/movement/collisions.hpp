#pragma once

#include <span>
#include <vector>

#include "server/battle/movement/coast.hpp"
#include "server/battle/movement/hull_collider.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Keeps ships out of each other and off the land. Nothing here is part of the match's state.
class Collisions {
 public:
  // Takes the ships from the poses that they had as the tick began, one for each ship of the match,
  // toward those that they have now, and leaves them where they get to.
  void resolve(std::span<const Pose> starts, const Books& books);

 private:
  // The hardest contact between two hulls in this tick.
  struct Crash {
    double closing_speed_mps = 0;
    Vec3 point_m;

    void note(const Crash& contact) {
      if (contact.closing_speed_mps > closing_speed_mps) *this = contact;
    }
  };

  // A hull that may touch something in this tick.
  struct Party {
    Hull hull;
    std::vector<Segment> shore;
    Crash grounding;
    int steps = 1;           // Into which its tick is cut.
    bool has_moved = false;  // In this round.
    bool is_due = false;     // It moved in the last.
  };

  struct Meeting {
    std::size_t first;  // An index into the parties, as is the next.
    std::size_t second;
    Crash crash;
  };

  void gather(std::span<const Pose> starts, const Books& books);
  int count_steps();
  bool push_apart(const Map* map);
  bool part(Meeting& meeting);
  static bool refloat(Party& party);
  static bool fence_in(Hull& hull, const Map* map);
  void settle(const Books& books);

  BroadPhase broad_phase_;
  std::optional<Coast> coast_;
  std::vector<Ship*> solids_;
  std::vector<Disc> discs_;  // One for each of those, around all that it may touch.
  std::vector<Party> parties_;
  std::vector<Meeting> meetings_;
};

}  // namespace broadside
