#include "server/battle/torpedoes/blast.hpp"

#include <algorithm>

#include "armor_meshes/openings/closest_point.hpp"
#include "ballistics/math.hpp"
#include "server/battle/damage/damage.hpp"
#include "server/battle/shells/contact.hpp"

namespace broadside {
namespace {

// The point of a compartment that is nearest to another. A point inside it is its own nearest.
Vec3 nearest_point_m(const Compartment& compartment, Vec3 point_m) {
  if (!compartment.mesh) {
    const auto [low, high] = compartment.box;
    return {std::clamp(point_m.x, low.x, high.x), std::clamp(point_m.y, low.y, high.y),
            std::clamp(point_m.z, low.z, high.z)};
  }
  if (compartment.box.holds(point_m) && compartment.mesh->encloses(point_m)) return point_m;
  Vec3 nearest_m = compartment.box.center_m();
  double distance_m = Box::endless;
  for (std::size_t i = 0; i < compartment.mesh->size(); ++i) {
    const Vec3 candidate_m = closest_point_m(compartment.mesh->triangle(i), point_m);
    if (length(candidate_m - point_m) >= distance_m) continue;
    nearest_m = candidate_m;
    distance_m = length(candidate_m - point_m);
  }
  return nearest_m;
}

class BlastTracer {
 public:
  BlastTracer(const ShipClass& ship_class, const Burst& burst, const Rules& rules)
      : ship_class_(ship_class), burst_(burst), rules_(rules), ship_(1, ship_class, {}, {}, 0, 1) {
    nearest_m_.reserve(ship_class.compartments.size());
    for (const Compartment& compartment : ship_class.compartments) {
      nearest_m_.push_back(nearest_point_m(compartment, burst.point_m));
    }
  }

  double depth_m(std::uint32_t compartment) const {
    return length(nearest_m_[compartment] - burst_.point_m);
  }

  std::optional<std::uint32_t> nearest(bool (*is_wanted)(const Compartment&)) const {
    std::optional<std::uint32_t> found;
    for (std::uint32_t i = 0; i < nearest_m_.size(); ++i) {
      if (is_wanted(ship_class_.compartments[i]) && (!found || depth_m(i) < depth_m(*found)))
        found = i;
    }
    return found;
  }

  std::optional<std::uint32_t> behind_plate() const {
    return ship_.compartment_at({0, burst_.point_m + burst_.inward * rules_.compartment_probe_m});
  }

  // The way is a little longer at both ends, so that it takes in the plates that lie on them.
  BlastPath path_to(std::uint32_t compartment) const {
    BlastPath path{compartment, depth_m(compartment)};
    const double probe_m = rules_.compartment_probe_m;
    const Vec3 end_m = nearest_m_[compartment];
    const Vec3 heading = path.depth_m > probe_m ? direction(end_m - burst_.point_m) : burst_.inward;
    double armor_mm = 0;
    const auto add = [&](const Plate& plate, double at_m) {
      path.plates.push_back({plate.name, plate.thickness_mm, at_m});
      armor_mm += plate.thickness_mm * plate.quality;
    };
    add(ship_class_.plates[burst_.plate], 0);
    for (const Contact& contact :
         Obstacles({&ship_, 1}, no_ship)
             .plates({0, burst_.point_m - heading * probe_m}, {0, end_m + heading * probe_m})) {
      const double at_m = length(contact.crossing.point_m - burst_.point_m);
      if (at_m > probe_m || contact.crossing.plate != burst_.plate) add(contact.plate(), at_m);
    }
    path.depth_share = math::pow(0.5, path.depth_m / rules_.torpedo_halving_m);
    path.plates_share = math::pow(0.5, armor_mm / rules_.torpedo_halving_mm);
    return path;
  }

 private:
  const ShipClass& ship_class_;
  Burst burst_;
  const Rules& rules_;
  ArmorCollider ship_;           // At rest at the origin, so that the world's frame is the ship's.
  std::vector<Vec3> nearest_m_;  // For each compartment.
};

bool is_vital(const Compartment& compartment) {
  return damage_class_in(compartment.kind) == DamageClass::citadel;
}

bool can_flood(const Compartment& compartment) { return compartment.is_in_hull(); }

}  // namespace

Blast trace_blast(const ShipClass& ship_class, const Burst& burst, const Rules& rules) {
  const BlastTracer tracer(ship_class, burst, rules);
  Blast blast{.holed = tracer.behind_plate()};
  if (!blast.holed) blast.holed = tracer.nearest(can_flood);
  if (const auto vitals = tracer.nearest(is_vital)) {
    blast.to_vitals = tracer.path_to(*vitals);
    const double least = rules.torpedo_damage_min_share;
    blast.damage_share = least + (1 - least) * blast.to_vitals->share();
  }
  for (std::uint32_t i = 0; i < ship_class.compartments.size(); ++i) {
    if (ship_class.compartments[i].is_module() && tracer.depth_m(i) < rules.torpedo_reach_m) {
      blast.to_modules.push_back(tracer.path_to(i));
    }
  }
  return blast;
}

}  // namespace broadside
