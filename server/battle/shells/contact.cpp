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
void put_in_counting_order(std::vector<Contact>& contacts) {
  auto counted = contacts.begin();
  for (auto next = contacts.begin(); next != contacts.end();) {
    const auto end = std::find_if_not(next + 1, contacts.end(), [&](const Contact& other) {
      return at_same_point(*next, other);
    });
    if (end == next + 1) {
      if (counts(*next, {next, end})) *counted++ = *next;
    } else {
      const std::vector<Contact> here(next, end);
      const auto group = counted;
      for (const Contact& contact : here) {
        const auto doubles = [&](const Contact& other) { return is_doubled_face(other, contact); };
        if (counts(contact, here) && std::none_of(group, counted, doubles)) *counted++ = contact;
      }
      std::stable_sort(group, counted, [](const Contact& a, const Contact& b) {
        return std::tie(b.plate().thickness_mm, a.plate().name) <
               std::tie(a.plate().thickness_mm, b.plate().name);
      });
    }
    next = end;
  }
  contacts.erase(counted, contacts.end());
}

bool is_sooner(const Contact& a, const Contact& b) { return a.crossing.along < b.crossing.along; }

void insert_in_order(const Contact& contact, std::vector<Contact>& contacts) {
  if (contacts.empty()) contacts.reserve(4);
  if (contacts.empty() || !is_sooner(contact, contacts.back())) return contacts.push_back(contact);
  contacts.insert(std::ranges::upper_bound(contacts, contact, is_sooner), contact);
}

// Adds the contacts of segments in a ship's frame, all at one time, to a list for each.
void add_contacts(const ArmorCollider& collider, ArmorPart part, std::span<const Segment> paths,
                  double time_s, std::span<std::vector<Contact>> lists) {
  thread_local std::vector<Segment> in_part;
  thread_local std::vector<std::uint32_t> origins;
  thread_local std::vector<SegmentCrossing> crossings;
  in_part.clear();
  origins.clear();
  for (std::uint32_t i = 0; i < paths.size(); ++i) {
    if (part && !collider.may_touch(paths[i], *part)) continue;
    in_part.push_back(collider.path_in(part, paths[i], time_s, time_s));
    origins.push_back(i);
  }
  collider.armor(part).find_crossings(in_part, crossings);
  for (const auto& [segment, crossing] : crossings) {
    insert_in_order({&collider, part, crossing, time_s}, lists[origins[segment]]);
  }
}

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

std::vector<Contact> Obstacles::contacts(const Waypoint& from, const Waypoint& to,
                                         double width_m) const {
  thread_local std::vector<Crossing> crossings;
  thread_local std::vector<Opening> openings;
  std::vector<Contact> found;
  const double length_m = length(to.point_m - from.point_m);
  for_each_ship_near(from.point_m, length_m, [&](const ArmorCollider& collider) {
    const Segment path = collider.path_in_ship(from, to);
    if (!collider.may_touch(path)) return;
    const auto add_part = [&](ArmorPart part) {
      const Segment in_part = collider.path_in(part, path, from.time_s, to.time_s);
      collider.armor(part).find_crossings(in_part, crossings);
      for (const Crossing& crossing : crossings) {
        insert_in_order({&collider, part, crossing, time_between(from, to, crossing.along)}, found);
      }
      if (width_m == 0) return;
      collider.ship_class().openings(part).find(in_part, width_m, openings);
      for (const Opening& opening : openings) {
        const double time_s = time_between(from, to, opening.crossing.along);
        insert_in_order(contact_at(opening, collider, part, time_s), found);
      }
    };
    add_part(hull_part);
    collider.for_each_turret_near(path, add_part);
  });
  return found;
}

std::vector<Contact> Obstacles::plates(const Waypoint& from, const Waypoint& to) const {
  std::vector<Contact> found = contacts(from, to);
  put_in_counting_order(found);
  return found;
}

std::span<const std::vector<Contact>> Obstacles::plates(const Waypoint& from,
                                                        std::span<const Vec3> ends_m) const {
  thread_local std::vector<std::vector<Contact>> lists;
  thread_local std::vector<Segment> paths;
  lists.resize(ends_m.size());
  for (std::vector<Contact>& list : lists) list.clear();
  double length_m = 0;
  for (const Vec3 end_m : ends_m) length_m = std::max(length_m, length(end_m - from.point_m));
  for_each_ship_near(from.point_m, length_m, [&](const ArmorCollider& collider) {
    const CoordinateFrame frame = collider.frame_at(from.time_s);
    const Vec3 from_m = frame.ship_from_world(from.point_m);
    Box cloud{from_m, from_m};
    paths.clear();
    for (const Vec3 end_m : ends_m) {
      cloud.add(paths.emplace_back(Segment{from_m, frame.ship_from_world(end_m)}).to_m);
    }
    const auto add_part = [&](ArmorPart part) {
      add_contacts(collider, part, paths, from.time_s, lists);
    };
    add_part(hull_part);
    collider.for_each_turret_near({cloud.min_m, cloud.max_m}, add_part);
  });
  for (std::vector<Contact>& list : lists) put_in_counting_order(list);
  return lists;
}

// Returns the crossings within a gap, or nothing if there is one on the way to it. The two links
// share one walk of each BVH.
std::optional<std::vector<Contact>> Obstacles::contacts_in(const Gap& gap,
                                                           const Waypoint& from) const {
  thread_local std::vector<SegmentCrossing> crossings;
  std::vector<Contact> found;
  bool is_clear = true;
  const double length_m =
      length(gap.before.point_m - from.point_m) + length(gap.after.point_m - gap.before.point_m);
  for_each_ship_near(from.point_m, length_m, [&](const ArmorCollider& collider) {
    const Segment way = collider.path_in_ship(from, gap.before);
    const Segment across = collider.path_in_ship(gap.before, gap.after);
    const auto add_part = [&](ArmorPart part) {
      const std::array links{collider.path_in(part, way, from.time_s, gap.before.time_s),
                             collider.path_in(part, across, gap.before.time_s, gap.after.time_s)};
      collider.armor(part).find_crossings(links, crossings);
      for (const auto& [link, crossing] : crossings) {
        is_clear &= link == 1;
        insert_in_order(
            {&collider, part, crossing, time_between(gap.before, gap.after, crossing.along)},
            found);
      }
    };
    add_part(hull_part);
    Box both = bounds_of(way);
    both.add(across.to_m);
    collider.for_each_turret_near({both.min_m, both.max_m}, add_part);
  });
  return is_clear ? std::optional(std::move(found)) : std::nullopt;
}

Gap Obstacles::gap_around(std::span<const Contact> found, const Waypoint& from,
                          const Waypoint& to) const {
  const Contact& first = found.front();
  const Segment path = first.collider->path_in(first.part, first.collider->path_in_ship(from, to),
                                               from.time_s, to.time_s);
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
  std::optional<std::vector<Contact>> within;
  for (double back = clearance; !within && back < first.crossing.along; back *= 2) {
    gap.before = waypoint(first.crossing.along - back);
    within = contacts_in(gap, from);
  }
  if (!within) gap.before = from;
  std::vector<Contact> crossed = within ? std::move(*within) : contacts(from, gap.after, 0);
  for (const Contact& contact : found) {
    if (contact.crossing.along > first.crossing.along + clearance) break;
    if (contact.opening && !is_hit_on_its_edge(contact, crossed)) crossed.push_back(contact);
  }
  put_in_counting_order(crossed);
  gap.plates = std::move(crossed);
  return gap;
}

}  // namespace broadside
