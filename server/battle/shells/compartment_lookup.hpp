#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/battle/shells/contact.hpp"

// Which compartment a shell is in.
//
// A compartment's surface is usually modeled on the armor around it, but only to within rounding.
// So the compartment beside a plate or a surface is looked up a short way along the shell's line,
// and never beyond halfway to the next plate.
namespace broadside {

// A point to look a compartment up at.
struct LookupPoint {
  Waypoint at;
  bool meets_plate = false;  // A plate cut it short.
};

struct CompartmentHit {
  const ArmorCollider* collider;
  std::uint32_t compartment;
};

// Where a straight piece of path enters or leaves a compartment.
struct SurfaceCrossing {
  const ArmorCollider* collider;
  double along;  // The share of the piece that lies before it.
  Waypoint at;
};

// The compartments that one shell can be in: those of every ship but the one that fired it.
class CompartmentLookup {
 public:
  CompartmentLookup(std::span<const ArmorCollider> colliders, ShipId owner_id)
      : colliders_(colliders), owner_id_(owner_id), obstacles_(colliders, owner_id) {}

  // The point up to `reach_m` from `from` along a unit vector. There is none if the next plate is
  // so close that rounding could put a compartment's surface on either side of `from`.
  std::optional<LookupPoint> probe(const Waypoint& from, Vec3 heading, double reach_m) const;

  // The same, but it passes such plates. This is for looking back along a path that passed them.
  LookupPoint probe_through_stack(const Waypoint& from, Vec3 heading, double reach_m) const;

  // The smallest compartment that holds a point, in the first ship that has one.
  std::optional<CompartmentHit> find(const Waypoint& at) const;

  // Every crossing of a compartment's surface on a straight piece of path, in order.
  std::vector<SurfaceCrossing> surface_crossings(const Waypoint& from, const Waypoint& to) const;

 private:
  std::optional<LookupPoint> find_probe(const Waypoint& from, Vec3 heading, double reach_m,
                                        bool passes_stack) const;

  std::span<const ArmorCollider> colliders_;
  ShipId owner_id_;
  Obstacles obstacles_;
};

}  // namespace broadside
