#pragma once

#include <map>
#include <span>
#include <vector>

#include "server/battle/movement/collisions.hpp"
#include "server/battle/shells/armor_collider.hpp"

namespace broadside {

// Moves all ships and their turrets through a tick. Between ticks it holds nothing that matters.
class ShipMovement {
 public:
  // Has a ship reach a pose in this tick, in place of its own motion. A teleport happens at once.
  void pose(Ship& ship, PoseShip command, const TickContext& context);

  // Returns the ships that were afloat, as shells see them. They last until the ships next change.
  std::span<const ArmorCollider> move(const TickContext& context);

 private:
  std::map<ShipId, PoseShip> goals_;
  std::vector<Pose> starts_;  // One for each ship.
  std::vector<Ship*> with_armor_;
  Collisions collisions_;
  std::vector<ArmorCollider> colliders_;
};

}  // namespace broadside
