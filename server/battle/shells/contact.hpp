#pragma once

#include <span>
#include <vector>

#include "server/battle/shells/nearby_colliders.hpp"

// Where a shell's path meets armor, and from where it can go on without slipping past any.
//
// A path is a chain of waypoints, and every link is tested exactly against every hull and turret,
// each in its own frame. A shell is never nudged and no triangle is ever ignored: to get off a
// plate, the path gains two waypoints, one just short of the plate and one just past it.
namespace broadside {

struct Contact {
  const ArmorCollider* collider;
  ArmorPart part;
  Crossing crossing;  // In the part's frame.
  double time_s;

  // Where the shell is too wide for an opening. The crossing's plate is then the thinner one.
  struct Opening {
    double width_m;
    std::uint32_t other_plate;
  };
  std::optional<Opening> opening;

  CoordinateFrame frame() const { return collider->frame_at(time_s, part); }
  Waypoint waypoint() const { return {time_s, frame().world_from_ship(crossing.point_m)}; }
  bool shares_part_with(const Contact& other) const {
    return collider == other.collider && part == other.part;
  }

  const Plate& plate() const { return collider->ship_class().plates[crossing.plate]; }
};

// The few microns of a path around its first contact.
struct Gap {
  Waypoint before;  // The path crosses nothing on its way here.
  Waypoint after;
  // The plates between the two, in the order in which they count. There may be none.
  std::vector<Contact> plates;
};

// The armor that one shell can hit.
class Obstacles {
 public:
  // Openings narrower than `width_m` are closed.
  Obstacles(std::span<const ArmorCollider> colliders, ShipId owner_id, double width_m = 0)
      : colliders_(colliders), owner_id_(owner_id), width_m_(width_m) {}

  // Every crossing on a straight piece of path, in order.
  std::vector<Contact> contacts(const Waypoint& from, const Waypoint& to) const {
    return contacts(from, to, width_m_);
  }

  // The same as they count: at one point, doubled faces once and the thickest plate first.
  std::vector<Contact> plates(const Waypoint& from, const Waypoint& to) const;

  // Returns `plates` for each of several segments of no width from one point, at its time. The
  // lists are valid until this thread's next call.
  std::span<const std::vector<Contact>> plates(const Waypoint& from,
                                               std::span<const Vec3> ends_m) const;

  // The gap around the first of `found`, which is contacts(from, to).
  Gap gap_around(std::span<const Contact> found, const Waypoint& from, const Waypoint& to) const;

  // Visits each ship but the owner that a segment of this length from a point may meet.
  void for_each_ship_near(Vec3 from_m, double length_m, const auto& visit) const {
    for (const ArmorCollider& collider : colliders_.around(from_m, length_m)) {
      if (collider.ship_id() != owner_id_ && collider.may_meet(length_m, from_m)) visit(collider);
    }
  }

 private:
  std::vector<Contact> contacts(const Waypoint& from, const Waypoint& to, double width_m) const;
  std::optional<std::vector<Contact>> contacts_in(const Gap& gap, const Waypoint& from) const;

  NearbyColliders colliders_;
  ShipId owner_id_;
  double width_m_;
};

}  // namespace broadside
