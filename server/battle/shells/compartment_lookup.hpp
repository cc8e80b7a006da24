#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/battle/shells/contact.hpp"

// Finds which compartment a shell is in.
//
// A compartment's surface is usually modeled on the armor around it, but only to within rounding.
// So the compartment beside a plate or a surface is looked up a short way along the shell's line,
// and never beyond halfway to the next plate.
namespace broadside {

// A point at which to look up a compartment.
struct LookupPoint {
  Waypoint at;
  bool meets_plate = false;  // A plate shortened the probe.
};

// Where a path segment enters or leaves a compartment.
struct SurfaceCrossing {
  const ArmorCollider* collider;
  double along;  // The share of the segment that lies before it.
  double time_s;
  ArmorPart part;
  Vec3 point_m;  // In the part's frame.

  Waypoint waypoint() const {
    return {time_s, collider->frame_at(time_s, part).world_from_ship(point_m)};
  }
};

// The compartments that one shell can be in: those of every ship but the one that fired it.
class CompartmentLookup {
 public:
  // The obstacles must outlive it.
  explicit CompartmentLookup(const Obstacles& obstacles) : obstacles_(obstacles) {}

  // Returns the point up to `reach_m` from `from` along a unit vector. Returns nothing if the next
  // plate is so close that rounding could put a compartment's surface on either side of `from`.
  std::optional<LookupPoint> probe(const Waypoint& from, Vec3 heading, double reach_m) const;

  // Like `probe`, but skips plates that close. It is for looking back along a path through them.
  LookupPoint probe_through_stack(const Waypoint& from, Vec3 heading, double reach_m) const;

  // Whether any compartment holds a point.
  bool holds(const Waypoint& at) const;

  // Returns every crossing of a compartment's surface on a path segment, in order.
  std::vector<SurfaceCrossing> surface_crossings(const Waypoint& from, const Waypoint& to) const;

 private:
  std::optional<LookupPoint> find_probe(const Waypoint& from, Vec3 heading, double reach_m,
                                        bool passes_stack) const;

  const Obstacles& obstacles_;
};

}  // namespace broadside
