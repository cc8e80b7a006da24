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
  bool is_held = false;
  obstacles_.for_each_ship_near(at.point_m, 0, [&](const ArmorCollider& collider) {
    is_held = is_held || collider.compartment_at(at);
  });
  return is_held;
}

std::vector<SurfaceCrossing> CompartmentLookup::surface_crossings(const Waypoint& from,
                                                                  const Waypoint& to) const {
  std::vector<SurfaceCrossing> found;
  const double length_m = length(to.point_m - from.point_m);
  obstacles_.for_each_ship_near(from.point_m, length_m, [&](const ArmorCollider& collider) {
    if (!collider.is_within(length_m, from.point_m)) return;
    const Segment path = collider.path_in_ship(from, to);
    collider.for_each_compartment_near(path, [&](std::uint32_t index) {
      const Compartment& compartment = collider.ship_class().compartments[index];
      // As for armor, the piece is straight in the frame of the part, which may be turning.
      const Segment in_part = collider.path_in(compartment.turret, path, from.time_s, to.time_s);
      visit_crossings(compartment, in_part, [&](double along) {
        found.insert(std::ranges::upper_bound(found, along, {}, &SurfaceCrossing::along),
                     {&collider, along, time_between(from, to, along), compartment.turret,
                      mix(in_part.from_m, in_part.to_m, along)});
      });
    });
  });
  return found;
}

}  // namespace broadside
