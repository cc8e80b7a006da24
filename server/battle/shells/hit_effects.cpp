#include "server/battle/shells/hit_effects.hpp"

#include <algorithm>
#include <numbers>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"

namespace broadside {
namespace {

void add_pending(const DamageSource& source, const ArmorCollider& collider,
                 std::uint32_t compartment, double time_s,
                 const decltype(PendingEffect::what)& what) {
  source.effects.push_back(
      {{time_s, source.shell.id, source.shell.owner_id}, collider.ship_id(), compartment, what});
}

// Draws directions that are spread evenly over the sphere.
void draw_directions(Random random, std::span<Vec3> directions) {
  thread_local std::vector<double> angles_rad;
  thread_local std::vector<math::SinCos> rounds;
  angles_rad.clear();
  for (Vec3& direction : directions) {
    direction.y = random.uniform(-1, 1);
    angles_rad.push_back(random.uniform(0, radians(360)));
  }
  rounds.resize(angles_rad.size());
  math::sin_cos(angles_rad, rounds);
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const double y = directions[i].y;
    directions[i] = Vec3{rounds[i].cos, 0, rounds[i].sin} * std::sqrt(1 - y * y) + Vec3{0, y, 0};
  }
}

double reach_m(const DamageSource& source) {
  return source.model.rules().fragment_reach_calibers * source.model.type().caliber_mm / 1000;
}

// Each plate takes its effective thickness from the fragment's penetration, until one takes it all.
Vec3 fragment_end_m(const DamageSource& source, const Waypoint& burst, Vec3 heading, Vec3 spent_m,
                    std::span<const Contact> plates) {
  const Rules& rules = source.model.rules();
  const double caliber_mm = source.model.type().caliber_mm;
  double penetration_mm = rules.fragment_penetration_calibers * caliber_mm;
  for (const Contact& contact : plates) {
    const Vec3 normal = contact.frame().turn_to_world(contact.crossing.normal);
    penetration_mm -=
        contact.plate().thickness_mm * contact.plate().quality / std::abs(dot(heading, normal));
    if (penetration_mm > 0) continue;
    // It ends short of the plate, and so outside the compartment behind it.
    const double flown_m = length(spent_m - burst.point_m) * contact.crossing.along;
    return burst.point_m + heading * std::max(0.0, flown_m - rules.compartment_probe_m);
  }
  return spent_m;
}

// A fragment from outside leaves a hole in the first plate beyond which it is in a compartment.
void add_fragment_hole(const DamageSource& source, const Waypoint& burst, Vec3 end_m,
                       std::span<const Contact> passed) {
  for (std::size_t i = 0; i < passed.size(); ++i) {
    const double along = passed[i].crossing.along;
    const double next = i + 1 < passed.size() ? passed[i + 1].crossing.along : 1;
    const ArmorCollider& collider = *passed[i].collider;
    const auto compartment =
        collider.compartment_at({burst.time_s, mix(burst.point_m, end_m, (along + next) / 2)});
    if (!compartment) continue;
    return add_hole(source, collider, *compartment,
                    {burst.time_s, mix(burst.point_m, end_m, along)},
                    source.model.rules().fragment_hole_calibers);
  }
}

bool reaches(const Segment& path_in_ship, const Compartment& compartment) {
  if (!compartment.box.padded(slack_m).overlaps(bounds_of(path_in_ship)) ||
      !compartment.box.clip(path_in_ship))
    return false;
  if (!compartment.mesh) return true;
  return compartment.mesh->count_crossings(path_in_ship) > 0 ||
         compartment.mesh->encloses(path_in_ship.from_m);
}

void add_fragment_effects(const DamageSource& source, const ArmorCollider& collider,
                          const Waypoint& burst, std::span<const Vec3> ends_m) {
  const CoordinateFrame ship = collider.frame_at(burst.time_s);
  Box cloud;
  cloud.add(ship.ship_from_world(burst.point_m));
  for (const Vec3 end_m : ends_m) cloud.add(ship.ship_from_world(end_m));

  collider.for_each_compartment_near({cloud.min_m, cloud.max_m}, [&](std::uint32_t index) {
    const Compartment& compartment = collider.ship_class().compartments[index];
    // The module that holds the burst takes a direct hit instead.
    if (!compartment.is_module() || collider.compartment_at(burst) == index) return;
    const CoordinateFrame frame = collider.frame_at(burst.time_s, compartment.turret);
    const Vec3 burst_m = frame.ship_from_world(burst.point_m);
    const auto count = std::ranges::count_if(ends_m, [&](Vec3 end_m) {
      return reaches({burst_m, frame.ship_from_world(end_m)}, compartment);
    });
    if (count == 0) return;
    const double harm = static_cast<double>(count) * source.model.rules().fragment_harm_share *
                        source.model.type().damage * source.shell.damage_scale;
    add_pending(source, collider, index, burst.time_s, PendingEffect::Fragments{harm});
  });
}

}  // namespace

void add_hole(const DamageSource& source, const ArmorCollider& collider, std::uint32_t compartment,
              const Waypoint& at, double calibers) {
  const double radius_m = calibers * source.model.type().caliber_mm / 2000;
  const PendingEffect::Hole hole{collider.frame_at(at.time_s).ship_from_world(at.point_m),
                                 std::numbers::pi * radius_m * radius_m, at.point_m.y < 0};
  add_pending(source, collider, compartment, at.time_s, hole);
}

void add_ignition(const DamageSource& source, const ArmorCollider& collider,
                  const PlateSides& sides, bool is_stopped, double time_s) {
  const double roll = Random(source.seed, Purpose::fire, {source.shell.id}).uniform();
  if (roll >= source.model.type().fire_chance || (!sides.before && !sides.beyond)) return;
  // A shell that shatters on the outside can still set alight what is right behind the plate.
  const bool stays_before = sides.before && (!sides.beyond || is_stopped);
  add_pending(source, collider, stays_before ? *sides.before : *sides.beyond, time_s,
              PendingEffect::Ignition{});
}

std::vector<Vec3> throw_fragments(const DamageSource& source, const Obstacles& obstacles,
                                  const Waypoint& burst, bool makes_holes) {
  thread_local std::vector<Vec3> headings;
  headings.resize(static_cast<std::size_t>(source.model.rules().fragments));
  if (headings.empty()) return {};
  draw_directions(Random(source.seed, Purpose::fragments, {source.shell.id}), headings);
  std::vector<Vec3> ends_m = headings;
  for (Vec3& end_m : ends_m) end_m = burst.point_m + end_m * reach_m(source);
  const auto in_the_way = obstacles.plates(burst, ends_m);
  for (std::size_t i = 0; i < ends_m.size(); ++i) {
    ends_m[i] = fragment_end_m(source, burst, headings[i], ends_m[i], in_the_way[i]);
  }
  if (makes_holes) {
    const auto passed = obstacles.plates(burst, ends_m);
    for (std::size_t i = 0; i < ends_m.size(); ++i)
      add_fragment_hole(source, burst, ends_m[i], passed[i]);
  }
  obstacles.for_each_ship_near(burst.point_m, reach_m(source), [&](const ArmorCollider& collider) {
    if (collider.is_within(reach_m(source), burst.point_m))
      add_fragment_effects(source, collider, burst, ends_m);
  });
  return ends_m;
}

}  // namespace broadside
