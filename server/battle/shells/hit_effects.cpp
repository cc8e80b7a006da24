#include "server/battle/shells/hit_effects.hpp"

#include <algorithm>
#include <numbers>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "server/battle/shells/contact.hpp"

namespace broadside {
namespace {

void add_pending(const DamageSource& source, const ArmorCollider& collider,
                 std::uint32_t compartment, double time_s,
                 const decltype(PendingEffect::what)& what) {
  source.effects.push_back(
      {{time_s, source.shell.id, source.shell.owner_id}, collider.ship_id(), compartment, what});
}

Vec3 any_direction(Random& random) {
  const double y = random.uniform(-1, 1);
  const math::SinCos round = math::sin_cos(random.uniform(0, radians(360)));
  return Vec3{round.cos, 0, round.sin} * std::sqrt(1 - y * y) + Vec3{0, y, 0};
}

double reach_m(const DamageSource& source) {
  return source.model.rules().fragment_reach_calibers * source.model.type().caliber_mm / 1000;
}

// Each plate takes its effective thickness from the fragment's penetration, until one takes it all.
Vec3 fragment_end_m(const DamageSource& source, const Obstacles& obstacles, const Waypoint& burst,
                    Vec3 heading) {
  const Rules& rules = source.model.rules();
  const double caliber_mm = source.model.type().caliber_mm;
  const Vec3 spent_m = burst.point_m + heading * reach_m(source);
  double penetration_mm = rules.fragment_penetration_calibers * caliber_mm;
  for (const Contact& contact : obstacles.plates(burst, {burst.time_s, spent_m})) {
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
void add_fragment_hole(const DamageSource& source, const Obstacles& obstacles,
                       const Waypoint& burst, Vec3 end_m) {
  const std::vector<Contact> passed = obstacles.plates(burst, {burst.time_s, end_m});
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
  if (!compartment.box.clip(path_in_ship)) return false;
  if (!compartment.mesh) return true;
  return compartment.mesh->count_crossings(path_in_ship) > 0 ||
         compartment.mesh->encloses(path_in_ship.from_m);
}

void add_fragment_effects(const DamageSource& source, const ArmorCollider& collider,
                          const Waypoint& burst, std::span<const Vec3> ends_m) {
  const CoordinateFrame ship = collider.frame_at(burst.time_s);
  const auto cloud_in = [&](const CoordinateFrame& frame) {
    Box cloud;
    cloud.add(frame.ship_from_world(burst.point_m));
    for (const Vec3 end_m : ends_m) cloud.add(frame.ship_from_world(end_m));
    return cloud;
  };
  const Box cloud = cloud_in(ship);

  const std::vector<Compartment>& compartments = collider.ship_class().compartments;
  for (std::uint32_t index = 0; index < compartments.size(); ++index) {
    const Compartment& compartment = compartments[index];
    if (!compartment.is_module()) continue;
    const CoordinateFrame frame =
        compartment.turret ? collider.frame_at(burst.time_s, compartment.turret) : ship;
    if (!compartment.box.overlaps(compartment.turret ? cloud_in(frame) : cloud)) continue;
    const Vec3 burst_m = frame.ship_from_world(burst.point_m);
    const auto count = std::ranges::count_if(ends_m, [&](Vec3 end_m) {
      return reaches({burst_m, frame.ship_from_world(end_m)}, compartment);
    });
    // The module that holds the burst takes a direct hit instead.
    if (count == 0 || collider.compartment_at(burst) == index) continue;
    const double harm = static_cast<double>(count) * source.model.rules().fragment_harm_share *
                        source.model.type().damage * source.shell.damage_scale;
    add_pending(source, collider, index, burst.time_s, PendingEffect::Fragments{harm});
  }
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

std::vector<Vec3> throw_fragments(const DamageSource& source,
                                  std::span<const ArmorCollider> colliders, const Waypoint& burst,
                                  bool makes_holes) {
  const Obstacles obstacles(colliders, source.shell.owner_id);
  Random random(source.seed, Purpose::fragments, {source.shell.id});
  std::vector<Vec3> ends_m(static_cast<std::size_t>(source.model.rules().fragments));
  for (Vec3& end_m : ends_m) {
    end_m = fragment_end_m(source, obstacles, burst, any_direction(random));
    if (makes_holes) add_fragment_hole(source, obstacles, burst, end_m);
  }
  for (const ArmorCollider& collider : colliders) {
    if (collider.ship_id() == source.shell.owner_id ||
        !collider.is_within(reach_m(source), burst.point_m))
      continue;
    add_fragment_effects(source, collider, burst, ends_m);
  }
  return ends_m;
}

}  // namespace broadside
