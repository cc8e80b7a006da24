#include "server/battle/shells/contact.hpp"

#include <algorithm>
#include <tuple>

#include "armor_meshes/openings/openings.hpp"

namespace broadside {
namespace {

// How far from a plate's plane the waypoints beside it lie. Snapping moves them by less than one
// unit of the grid, so they stay on their sides.
constexpr double clearance_m = 4 * grid_m;

// Snapping parts two faces that lie in one plane by up to this much, and tilts small ones this
// much.
constexpr double same_point_m = 2 * grid_m;
constexpr double same_plane_rad = 1e-4;

bool at_same_point(const Contact& a, const Contact& b) {
  Crossing other = b.crossing;  // In the frame of a's part.
  if (!a.shares_part_with(b)) {
    const CoordinateFrame own = a.frame();
    const CoordinateFrame foreign = b.frame();
    other.point_m = own.ship_from_world(foreign.world_from_ship(other.point_m));
    other.normal = own.turn_to_ship(foreign.turn_to_world(other.normal));
  }
  const Vec3 apart_m = other.point_m - a.crossing.point_m;
  return std::abs(dot(apart_m, a.crossing.normal)) <= same_point_m &&
         std::abs(dot(apart_m, other.normal)) <= same_point_m;
}

bool on_same_plate(const Contact& a, const Contact& b) {
  return a.shares_part_with(b) && a.crossing.plate == b.crossing.plate;
}

bool is_doubled_face(const Contact& a, const Contact& b) {
  return on_same_plate(a, b) &&
         (a.plate().solid || length(cross(a.crossing.normal, b.crossing.normal)) <= same_plane_rad);
}

// A slab counts where a path enters it, unless the path leaves as much of that plate there: then it
// only passes from one slab of the plate into the next.
bool counts(const Contact& contact, std::span<const Contact> at_its_point) {
  if (!contact.plate().solid) return true;
  int entries = 0;
  for (const Contact& other : at_its_point) {
    if (on_same_plate(other, contact)) entries += other.crossing.from_front ? 1 : -1;
  }
  return contact.crossing.from_front && entries > 0;
}

// At one point, a plate's doubled faces count once, and plates count thickest first, then by name.
std::vector<Contact> in_counting_order(const std::vector<Contact>& contacts) {
  std::vector<Contact> counted;
  for (auto next = contacts.begin(); next != contacts.end();) {
    const Contact& first = *next;
    const auto group = std::ssize(counted);
    const std::span<const Contact> here(
        next, std::find_if_not(next + 1, contacts.end(),
                               [&](const Contact& other) { return at_same_point(first, other); }));
    for (const auto end = next + std::ssize(here); next != end; ++next) {
      if (!counts(*next, here)) continue;
      const auto doubles = [&](const Contact& other) { return is_doubled_face(other, *next); };
      if (std::none_of(counted.begin() + group, counted.end(), doubles)) counted.push_back(*next);
    }
    std::stable_sort(counted.begin() + group, counted.end(),
                     [](const Contact& a, const Contact& b) {
                       return std::tie(b.plate().thickness_mm, a.plate().name) <
                              std::tie(a.plate().thickness_mm, b.plate().name);
                     });
  }
  return counted;
}

bool is_sooner(const Contact& a, const Contact& b) { return a.crossing.along < b.crossing.along; }

Contact contact_at(const Opening& opening, const ArmorCollider& collider, ArmorPart part,
                   double time_s) {
  const std::vector<Plate>& plates = collider.ship_class().plates;
  const auto [thinner, other] =
      std::minmax(opening.plates[0], opening.plates[1], [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(plates[a].thickness_mm, plates[a].name) <
               std::tie(plates[b].thickness_mm, plates[b].name);
      });
  Contact contact{&collider, part, opening.crossing, time_s, {{opening.width_m, other}}};
  contact.crossing.plate = thinner;
  return contact;
}

// Right at an edge, the exact test decides whether the path meets the plate or the opening.
bool is_hit_on_its_edge(const Contact& opening, std::span<const Contact> hits) {
  return std::ranges::any_of(hits, [&](const Contact& hit) {
    return !hit.opening && hit.shares_part_with(opening) &&
           (opening.opening->width_m <= same_point_m ||
            hit.crossing.plate == opening.crossing.plate ||
            hit.crossing.plate == opening.opening->other_plate);
  });
}

}  // namespace

std::vector<Contact> Obstacles::contacts(const Waypoint& from, const Waypoint& to) const {
  thread_local std::vector<Crossing> crossings;
  thread_local std::vector<Opening> openings;
  std::vector<Contact> found;
  for (const ArmorCollider& collider : colliders_) {
    if (collider.ship_id() == owner_id_) continue;
    const std::optional<Segment> path = collider.path_in_ship(from, to);
    if (!path || !collider.may_touch(*path)) continue;
    const auto add_contacts = [&](ArmorPart part) {
      const Segment in_part = collider.path_in(part, *path, from.time_s, to.time_s);
      collider.armor(part).find_crossings(in_part, crossings);
      const auto earlier_parts = std::ssize(found);
      for (const Crossing& crossing : crossings) {
        found.push_back({&collider, part, crossing, time_between(from, to, crossing.along)});
      }
      std::inplace_merge(found.begin(), found.begin() + earlier_parts, found.end(), is_sooner);
      if (width_m_ == 0) return;
      collider.ship_class().openings(part).find(in_part, width_m_, openings);
      for (const Opening& opening : openings) {
        const Contact contact =
            contact_at(opening, collider, part, time_between(from, to, opening.crossing.along));
        found.insert(std::ranges::upper_bound(found, contact, is_sooner), contact);
      }
    };
    add_contacts(hull_part);
    for (std::uint32_t turret = 0; turret < collider.ship_class().turrets.size(); ++turret) {
      if (collider.may_touch(*path, turret)) add_contacts(turret);
    }
  }
  return found;
}

std::vector<Contact> Obstacles::plates(const Waypoint& from, const Waypoint& to) const {
  return in_counting_order(contacts(from, to));
}

Gap Obstacles::gap_around(std::span<const Contact> found, const Waypoint& from,
                          const Waypoint& to) const {
  const Contact& first = found.front();
  const Obstacles armor(colliders_, owner_id_);
  const Segment path = first.collider->path_in(
      first.part, first.collider->path_in_ship(from, to).value(), from.time_s, to.time_s);
  const Vec3 start_m = snap_to_grid(path.from_m);
  const Vec3 end_m = snap_to_grid(path.to_m);
  // A point of the grid comes back from the world's frame unchanged, since rounding there is far
  // finer than the grid. So the next link starts exactly where this one ends.
  const auto waypoint = [&](double share) -> Waypoint {
    if (share <= 0) return from;
    const double time_s = time_between(from, to, share);
    if (share >= 1) return to;
    return {time_s, first.collider->frame_at(time_s, first.part)
                        .world_from_ship(snap_to_grid(mix(start_m, end_m, share)))};
  };
  const double closing_m = std::max(clearance_m, dot(start_m - end_m, first.crossing.normal));
  const double clearance = clearance_m / closing_m;

  // The snapped point is a little off the path, so the way to it may cross a plate that the path
  // did not. Then it is moved back, as far as the start if need be.
  Gap gap{.before = from, .after = waypoint(first.crossing.along + clearance)};
  for (double back = clearance; back < first.crossing.along; back *= 2) {
    const Waypoint before = waypoint(first.crossing.along - back);
    if (armor.contacts(from, before).empty()) {
      gap.before = before;
      break;
    }
  }
  std::vector<Contact> crossed = armor.contacts(gap.before, gap.after);
  for (const Contact& contact : found) {
    if (contact.crossing.along > first.crossing.along + clearance) break;
    if (contact.opening && !is_hit_on_its_edge(contact, crossed)) crossed.push_back(contact);
  }
  gap.plates = in_counting_order(crossed);
  return gap;
}

}  // namespace broadside
