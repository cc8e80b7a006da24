#include "server/battle/shells/hit_effects.hpp"

#include <algorithm>
#include <numbers>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "server/battle/shells/contact.hpp"

namespace broadside {
namespace {

// The share of Torricelli's flow that gets through a sharp-edged hole.
constexpr double discharge_share = 0.6;

Mishap mishap_of(const Culprit& culprit, const Body& body, std::uint32_t compartment, double time_s,
                 const decltype(Mishap::what)& what) {
  return {time_s, culprit.shell.id, culprit.shell.owner_id, body.ship_id(), compartment, what};
}

double inflow_m3_per_s(const ShellModel& model, double depth_m) {
  const Rules& rules = model.rules();
  const double radius_m = rules.hole_calibers * model.type().caliber_mm / 2000;
  return discharge_share * std::numbers::pi * radius_m * radius_m *
         std::sqrt(2 * rules.atmosphere.gravity_mps2 * depth_m);
}

Vec3 any_direction(Random& random) {
  const double y = random.uniform(-1, 1);
  const math::SinCos round = math::sin_cos(random.uniform(0, radians(360)));
  return Vec3{round.cos, 0, round.sin} * std::sqrt(1 - y * y) + Vec3{0, y, 0};
}

double reach_m(const Culprit& culprit) {
  return culprit.model.rules().fragment_reach_calibers * culprit.model.type().caliber_mm / 1000;
}

// Each plate takes its effective thickness from the fragment's penetration, until one takes it all.
Vec3 fragment_end_m(const Culprit& culprit, const Obstacles& obstacles, const Waypoint& burst,
                    Vec3 heading) {
  const Rules& rules = culprit.model.rules();
  const double caliber_mm = culprit.model.type().caliber_mm;
  const Vec3 spent_m = burst.point_m + heading * reach_m(culprit);
  double penetration_mm = rules.fragment_penetration_calibers * caliber_mm;
  for (const Contact& contact : obstacles.plates(burst, {burst.time_s, spent_m})) {
    const Vec3 normal = contact.frame().turn_to_world(contact.crossing.normal);
    penetration_mm -=
        contact.plate().thickness_mm * contact.plate().quality / std::abs(dot(heading, normal));
    if (penetration_mm > 0) continue;
    // It ends short of the plate, and so outside whatever the plate guards.
    const double flown_m = length(spent_m - burst.point_m) * contact.crossing.along;
    return burst.point_m + heading * std::max(0.0, flown_m - rules.compartment_probe_m);
  }
  return spent_m;
}

bool reaches(const Segment& path_in_ship, const Compartment& compartment) {
  if (!compartment.box.clip(path_in_ship)) return false;
  if (!compartment.mesh) return true;
  std::vector<Crossing> crossings;
  compartment.mesh->find_crossings(path_in_ship, crossings);
  return !crossings.empty() || compartment.mesh->encloses(path_in_ship.from_m);
}

void note_modules_reached(const Culprit& culprit, const Body& body, const Waypoint& burst,
                          std::span<const Vec3> ends_m, std::vector<Mishap>& mishaps) {
  const Frame ship = body.frame_at(burst.time_s);
  const auto cloud_in = [&](const Frame& frame) {
    Box cloud;
    cloud.add(frame.ship_from_world(burst.point_m));
    for (const Vec3 end_m : ends_m) cloud.add(frame.ship_from_world(end_m));
    return cloud;
  };
  const Box cloud = cloud_in(ship);

  const std::vector<Compartment>& compartments = body.ship_class().compartments;
  for (std::uint32_t index = 0; index < compartments.size(); ++index) {
    const Compartment& compartment = compartments[index];
    if (!compartment.is_module()) continue;
    const Frame frame = compartment.turret ? body.frame_at(burst.time_s, compartment.turret) : ship;
    if (!compartment.box.overlaps(compartment.turret ? cloud_in(frame) : cloud)) continue;
    const Vec3 burst_m = frame.ship_from_world(burst.point_m);
    const auto count = std::ranges::count_if(ends_m, [&](Vec3 end_m) {
      return reaches({burst_m, frame.ship_from_world(end_m)}, compartment);
    });
    // The module that holds the burst takes a direct hit instead.
    if (count == 0 || body.compartment_at(burst) == index) continue;
    const double harm = static_cast<double>(count) * culprit.model.rules().fragment_harm_share *
                        culprit.model.type().damage;
    mishaps.push_back(mishap_of(culprit, body, index, burst.time_s, Mishap::Fragments{harm}));
  }
}

}  // namespace

void note_hole(const Culprit& culprit, const Body& body, std::uint32_t compartment,
               const Waypoint& at, std::vector<Mishap>& mishaps) {
  if (at.point_m.y >= 0) return;
  const Mishap::Hole hole{inflow_m3_per_s(culprit.model, -at.point_m.y),
                          body.frame_at(at.time_s).ship_from_world(at.point_m).x};
  mishaps.push_back(mishap_of(culprit, body, compartment, at.time_s, hole));
}

void note_spark(const Culprit& culprit, const Body& body, const PlateSides& sides, bool is_stopped,
                double time_s, std::vector<Mishap>& mishaps) {
  const double roll = Random(culprit.seed, Purpose::fire, {culprit.shell.id}).uniform();
  if (roll >= culprit.model.type().fire_chance || (!sides.before && !sides.beyond)) return;
  // A shell that shatters on the outside can still set alight what is right behind the plate.
  const bool stays_before = sides.before && (!sides.beyond || is_stopped);
  mishaps.push_back(mishap_of(culprit, body, stays_before ? *sides.before : *sides.beyond, time_s,
                              Mishap::Spark{}));
}

std::vector<Vec3> throw_fragments(const Culprit& culprit, std::span<const Body> bodies,
                                  const Waypoint& burst, std::vector<Mishap>& mishaps) {
  const Obstacles obstacles(bodies, culprit.shell.owner_id);
  Random random(culprit.seed, Purpose::fragments, {culprit.shell.id});
  std::vector<Vec3> ends_m(static_cast<std::size_t>(culprit.model.rules().fragments));
  for (Vec3& end_m : ends_m)
    end_m = fragment_end_m(culprit, obstacles, burst, any_direction(random));
  for (const Body& body : bodies) {
    if (body.ship_id() == culprit.shell.owner_id ||
        !body.is_within(reach_m(culprit), burst.point_m))
      continue;
    note_modules_reached(culprit, body, burst, ends_m, mishaps);
  }
  return ends_m;
}

}  // namespace broadside
