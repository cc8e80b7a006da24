#pragma once

#include <optional>
#include <vector>

#include "broadside/events.hpp"
#include "server/battle/catalog/catalog.hpp"

// What a torpedo's burst does to a ship. All of it is in the ship's frame, with the turrets at
// rest.
namespace broadside {

struct Burst {
  Vec3 point_m;
  Vec3 inward;          // The unit normal of the plate, away from the side that the torpedo met.
  std::uint32_t plate;  // An index into the ship's plates.
};

// The straight way from a burst to the nearest point of a compartment.
struct BlastPath {
  std::uint32_t compartment = 0;
  double depth_m = 0;
  std::vector<TorpedoPlate> plates;  // The first is the plate that the torpedo met.
  double depth_share = 1;
  double plates_share = 1;

  // The share of the blast that arrives.
  double share() const { return depth_share * plates_share; }
};

struct Blast {
  std::optional<BlastPath> to_vitals;  // To the nearest, if the ship has any.
  std::vector<BlastPath> to_modules;   // To each that is within `torpedo_reach_m`.
  std::optional<std::uint32_t> holed;  // The compartment behind the plate, or else the nearest.
  double damage_share = 1;
};

Blast trace_blast(const ShipClass& ship_class, const Burst& burst, const Rules& rules);

}  // namespace broadside
