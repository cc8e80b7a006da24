#pragma once

#include <span>
#include <vector>

#include "server/battle/movement/coast.hpp"
#include "server/battle/movement/hull_collider.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Keeps ships out of each other and off the land. Nothing here is part of the battle's state.
class Collisions {
 public:
  // Moves the ships from their poses at the tick's start toward their current poses, as far as
  // collisions allow. `starts` has one pose for each ship of the battle.
  void resolve(std::span<const Pose> starts, const TickContext& context);

 private:
  // The hardest contact between two hulls in this tick.
  struct PeakContact {
    double closing_speed_mps = 0;
    Vec3 point_m;

    void keep_if_harder(const PeakContact& contact) {
      if (contact.closing_speed_mps > closing_speed_mps) *this = contact;
    }
  };

  // A hull that may touch something in this tick.
  struct CollisionBody {
    HullCollider hull;
    std::vector<Segment> shore;
    PeakContact grounding;
    int steps = 1;           // The number of steps that its tick is divided into.
    bool has_moved = false;  // It has moved in this round.
    bool is_due = false;     // It moved in the previous round.
  };

  struct ContactPair {
    std::uint32_t first;  // Both are indices into `bodies_`.
    std::uint32_t second;
    PeakContact peak_contact;
  };

  void gather(std::span<const Pose> starts, const TickContext& context);
  int count_steps();
  bool push_apart(const Map* map);
  bool separate(ContactPair& pair);
  static bool push_off_shore(CollisionBody& body);
  static bool push_inside_border(HullCollider& hull, const Map* map);
  void finish(const TickContext& context);

  BroadPhase broad_phase_;
  std::optional<Coast> coast_;
  std::vector<Ship*> solids_;
  std::vector<Disc> discs_;  // One for each of `solids_`, around all that it may touch.
  std::vector<std::uint32_t> near_shore_;  // The solids whose padded discs may reach a shore.
  std::vector<CollisionBody> bodies_;
  std::vector<ContactPair> pairs_;
};

}  // namespace broadside
