#include "server/battle/catalog/catalog.hpp"

#include "armor_meshes/openings/openings.hpp"
#include "server/battle/catalog/hydrostatics.hpp"
#include "server/battle/catalog/ship_bounds.hpp"

namespace broadside {

const OpeningFinder& ShipClass::openings(std::optional<std::uint32_t> turret) const {
  const auto make = [this] {
    std::vector<PlateTraits> traits;
    traits.reserve(plates.size());
    for (const Plate& plate : plates) traits.push_back({plate.thickness_mm, plate.solid});
    auto finders = std::make_shared<std::vector<OpeningFinder>>();
    for (const Turret& each : turrets) finders->emplace_back(each.armor, traits);
    finders->emplace_back(armor, traits);
    return finders;
  };
  return derived.openings.get(make)[turret.value_or(turrets.size())];
}

const Hydrostatics& ShipClass::hydrostatics() const {
  return derived.hydrostatics.get([this] { return std::make_shared<Hydrostatics>(*this); });
}

const ShipBounds& ShipClass::bounds() const {
  return derived.bounds.get([this] { return std::make_shared<ShipBounds>(*this); });
}

Box armor_bounds(const ShipClass& ship) {
  Box bounds = ship.armor.bounds();
  for (const Turret& turret : ship.turrets) bounds = joined(bounds, turret.armor.bounds());
  return bounds;
}

ExactMesh whole_armor(const ShipClass& ship) {
  const auto has_armor = [](const Turret& turret) { return turret.armor.size() > 0; };
  if (std::ranges::none_of(ship.turrets, has_armor)) return ship.armor;
  std::vector<Triangle> triangles;
  const auto add = [&](const ExactMesh& part) {
    for (std::size_t i = 0; i < part.size(); ++i) triangles.push_back(part.triangle(i));
  };
  add(ship.armor);
  for (const Turret& turret : ship.turrets) add(turret.armor);
  return ExactMesh(triangles);
}

Box swept_bounds(const Box& box, Vec3 pivot_m) {
  const auto [low_m, high_m] = box;
  const double reach_m = level_length({std::max(pivot_m.x - low_m.x, high_m.x - pivot_m.x), 0,
                                       std::max(pivot_m.z - low_m.z, high_m.z - pivot_m.z)});
  return {{pivot_m.x - reach_m, low_m.y, pivot_m.z - reach_m},
          {pivot_m.x + reach_m, high_m.y, pivot_m.z + reach_m}};
}

Box swept_bounds(const Turret& turret) {
  return turret.armor.size() > 0 ? swept_bounds(turret.armor.bounds(), turret.pivot_m) : Box{};
}

Box swept_bounds(const ShipClass& ship) {
  Box bounds = ship.armor.bounds();
  for (const Turret& turret : ship.turrets) bounds = joined(bounds, swept_bounds(turret));
  return bounds;
}

Box hull_bounds(const ShipClass& ship) {
  Box hull = ship.armor.bounds();
  for (const Compartment& compartment : ship.compartments) hull = joined(hull, compartment.box);
  return hull;
}

double mass_t(const ShipClass& ship) {
  // The share of the box around its underwater part that a warship's hull fills.
  constexpr double block_coefficient = 0.6;
  if (ship.displacement_t) return *ship.displacement_t;
  const Box hull = hull_bounds(ship);
  const Vec3 size_m = hull.size_m();
  const double draft_m = std::max(-hull.min_m.y, size_m.y / 10);
  return sea_water_t_per_m3 * block_coefficient * size_m.x * size_m.z * draft_m;
}

}  // namespace broadside
