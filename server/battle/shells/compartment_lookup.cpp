#include "server/battle/shells/compartment_lookup.hpp"

#include <algorithm>

namespace broadside {
namespace {

// Plates closer together than this count as having no space between them. It is twice the spacing
// of the 32-bit floats of a mesh file at 200 m from its origin.
constexpr double stack_m = 32 * grid_m;

// Calls `visit` with the share of a path, in the compartment's frame, at each crossing.
void visit_crossings(const Compartment& compartment, const Segment& path, const auto& visit) {
  if (compartment.mesh) {
    if (!compartment.box.padded(slack_m).overlaps(bounds_of(path))) return;
    thread_local std::vector<Crossing> crossings;
    compartment.mesh->find_crossings(path, crossings);
    for (const Crossing& crossing : crossings) visit(crossing.along);
  } else if (const std::optional<Stretch> inside = compartment.box.clip(path)) {
    if (inside->from > 0) visit(inside->from);
    if (inside->to < 1) visit(inside->to);
  }
}

}  // namespace

std::optional<LookupPoint> CompartmentLookup::probe(const Waypoint& from, Vec3 heading,
                                                    double reach_m) const {
  return find_probe(from, heading, reach_m, false);
}

LookupPoint CompartmentLookup::probe_through_stack(const Waypoint& from, Vec3 heading,
                                                   double reach_m) const {
  return find_probe(from, heading, reach_m, true).value();
}

std::optional<LookupPoint> CompartmentLookup::find_probe(const Waypoint& from, Vec3 heading,
                                                         double reach_m, bool passes_stack) const {
  const auto point_at = [&](double share) {
    return Waypoint{from.time_s, from.point_m + heading * (reach_m * share)};
  };
  double passed = 0;
  for (const Contact& next : obstacles_.plates(from, point_at(1))) {
    const double cosine = std::abs(dot(heading, next.frame().turn_to_world(next.crossing.normal)));
    if ((next.crossing.along - passed) * reach_m * cosine > stack_m) {
      return LookupPoint{point_at((passed + next.crossing.along) / 2), true};
    }
    if (!passes_stack) return std::nullopt;
    passed = next.crossing.along;
  }
  return LookupPoint{point_at(1)};
}

bool CompartmentLookup::holds(const Waypoint& at) const {
  return std::ranges::any_of(colliders_, [&](const ArmorCollider& collider) {
    return collider.ship_id() != owner_id_ && collider.compartment_at(at);
  });
}

std::vector<SurfaceCrossing> CompartmentLookup::surface_crossings(const Waypoint& from,
                                                                  const Waypoint& to) const {
  std::vector<SurfaceCrossing> found;
  const double length_m = length(to.point_m - from.point_m);
  for (const ArmorCollider& collider : colliders_) {
    if (collider.ship_id() == owner_id_ || !collider.is_within(length_m, from.point_m)) continue;
    const Segment path{collider.frame_at(from.time_s).ship_from_world(from.point_m),
                       collider.frame_at(to.time_s).ship_from_world(to.point_m)};
    for (const Compartment& compartment : collider.ship_class().compartments) {
      // As for armor, the piece is straight in the frame of the part, which may be turning.
      const Segment in_part = collider.path_in(compartment.turret, path, from.time_s, to.time_s);
      visit_crossings(compartment, in_part, [&](double along) {
        const double time_s = time_between(from, to, along);
        const CoordinateFrame frame = collider.frame_at(time_s, compartment.turret);
        found.push_back(
            {&collider,
             along,
             {time_s, frame.world_from_ship(mix(in_part.from_m, in_part.to_m, along))}});
      });
    }
  }
  std::ranges::stable_sort(found, {}, &SurfaceCrossing::along);
  return found;
}

}  // namespace broadside
