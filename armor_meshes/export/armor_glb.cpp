#include "armor_meshes/export/armor_glb.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "armor_meshes/checks/topology.hpp"
#include "armor_meshes/export/glb_builder.hpp"
#include "ballistics/math.hpp"

namespace broadside {
namespace {

using Color = std::array<double, 3>;

// The viridis scale, in sRGB. It is the same for every ship, so that two can be compared.
struct ColorStop {
  double thickness_mm;
  Color srgb;
};
constexpr std::array<ColorStop, 5> color_stops{{{10, {68, 1, 84}},
                                                {25, {59, 82, 139}},
                                                {75, {33, 145, 140}},
                                                {200, {94, 201, 98}},
                                                {500, {253, 231, 37}}}};
constexpr Color trace_color{1, 0.1, 0};
constexpr Color compartment_color{1, 0.35, 0.05};
constexpr double compartment_opacity = 0.35;

double linear_from_srgb(double level) {
  const double share = level / 255;
  return share <= 0.04045 ? share / 12.92 : math::pow((share + 0.055) / 1.055, 2.4);
}

nlohmann::json figures_of(const Plate& plate) {
  nlohmann::json figures{{"thickness_mm", plate.thickness_mm}};
  if (plate.quality != 1) figures["quality"] = plate.quality;
  if (plate.solid) figures["solid"] = true;
  if (plate.armor == ArmorKind::face_hardened) figures["armor"] = "face_hardened";
  if (plate.detailed_quality) figures["detailed_quality"] = *plate.detailed_quality;
  return figures;
}

nlohmann::json extras_of(const ShipModel::Turret& turret) {
  nlohmann::json extras{{"turret", turret.name}, {"battery", turret.battery}};
  if (turret.traverse_dps) extras["traverse_dps"] = *turret.traverse_dps;
  if (turret.arc_deg) extras["arc_deg"] = *turret.arc_deg;
  if (turret.elevation_deg) extras["elevation_deg"] = *turret.elevation_deg;
  return extras;
}

nlohmann::json extras_of(const ShipModel::Compartment& compartment) {
  nlohmann::json extras{{"compartment", compartment.kind}, {"name", compartment.name}};
  if (compartment.hit_points) extras["hit_points"] = *compartment.hit_points;
  if (compartment.module_hit_points) extras["module_hit_points"] = *compartment.module_hit_points;
  return extras;
}

// Each plate's material has the plate's index.
std::vector<GlbBuilder::Primitive> primitives_by_plate(const ExactMesh& armor) {
  std::map<std::size_t, std::vector<Triangle>> by_plate;
  for (std::size_t i = 0; i < armor.size(); ++i) {
    const Triangle triangle = armor.triangle(i);
    by_plate[triangle.plate].push_back(triangle);
  }
  std::vector<GlbBuilder::Primitive> primitives;
  primitives.reserve(by_plate.size());
  for (auto& [plate, triangles] : by_plate) primitives.push_back({plate, std::move(triangles)});
  return primitives;
}

std::vector<Triangle> surface_of(const ShipModel::Compartment& compartment) {
  if (!compartment.mesh) return box_triangles(compartment.box);
  std::vector<Triangle> triangles;
  triangles.reserve(compartment.mesh->size());
  for (std::size_t i = 0; i < compartment.mesh->size(); ++i)
    triangles.push_back(compartment.mesh->triangle(i));
  return triangles;
}

class ShipWriter {
 public:
  explicit ShipWriter(const ShipModel& ship) : ship_(ship) {
    // Floats are coarse far from the origin, so such armor is stored about its own middle.
    const Vec3 center_m = ship.hull.bounds().center_m();
    if (length(center_m) > mesh_size_max_m) origin_m_ = center_m;
    for (const ShipModel::Turret& turret : ship.turrets) names_.insert(turret.name);
  }

  std::string write() && {
    for (const Plate& plate : ship_.plates) {
      glb_.add_material(plate.name, thickness_color(plate.thickness_mm), 1, figures_of(plate));
    }
    add_hull();
    for (const ShipModel::Turret& turret : ship_.turrets) add_turret(turret);
    add_compartments();
    add_traces();
    return std::move(glb_).finish();
  }

 private:
  // A ship file treats objects of the same name as one, so each name must be unique.
  std::string unused_name(const std::string& wanted) {
    std::string name = wanted;
    for (int copy = 2; !names_.insert(name).second; ++copy) {
      name = wanted + "_" + std::to_string(copy);
    }
    return name;
  }

  void add_hull() {
    const std::size_t hull = glb_.add_node({.name = unused_name("hull")});
    for (const GlbBuilder::Primitive& plate : primitives_by_plate(ship_.hull)) {
      glb_.add_node({.name = unused_name(ship_.plates[plate.material].name),
                     .parent = hull,
                     .origin_m = origin_m_,
                     .mesh = {plate}});
    }
  }

  void add_turret(const ShipModel::Turret& turret) {
    const std::size_t node = glb_.add_node({.name = turret.name,
                                            .origin_m = turret.pivot_m,
                                            .extras = extras_of(turret),
                                            .mesh = primitives_by_plate(turret.armor)});
    turret_nodes_.push_back(node);
    for (std::size_t number = 1; number <= turret.muzzles_m.size(); ++number) {
      glb_.add_node({.name = "muzzle_" + std::to_string(number),
                     .parent = node,
                     .origin_m = turret.muzzles_m[number - 1],
                     .yaw_rad = turret.rest_rad,
                     .extras = {{"muzzle", number}}});
    }
  }

  void add_compartments() {
    if (ship_.compartments.empty()) return;
    const std::size_t material =
        glb_.add_material("compartment", compartment_color, compartment_opacity);
    for (const ShipModel::Compartment& compartment : ship_.compartments) {
      GlbBuilder::Node node{.name = unused_name("compartment_" + compartment.name),
                            .origin_m = compartment.box.center_m(),
                            .extras = extras_of(compartment),
                            .mesh = {{material, surface_of(compartment)}}};
      if (compartment.turret) node.parent = turret_nodes_[*compartment.turret];
      glb_.add_node(node);
    }
  }

  void add_traces() {
    if (ship_.traces.empty()) return;
    const std::size_t material = glb_.add_material("shell path", trace_color);
    for (const Polyline& trace : ship_.traces) {
      if (trace.segments.empty()) continue;
      glb_.add_node(
          {.name = trace.name, .origin_m = origin_m_, .mesh = {{material, {}, trace.segments}}});
    }
  }

  const ShipModel& ship_;
  GlbBuilder glb_;
  Vec3 origin_m_;
  std::set<std::string> names_;
  std::vector<std::size_t> turret_nodes_;
};

}  // namespace

Color thickness_color(double thickness_mm) {
  const auto* above = std::ranges::lower_bound(color_stops.begin() + 1, color_stops.end() - 1,
                                               thickness_mm, {}, &ColorStop::thickness_mm);
  const ColorStop& below = above[-1];
  const double share = std::clamp(math::log(thickness_mm / below.thickness_mm) /
                                      math::log(above->thickness_mm / below.thickness_mm),
                                  0.0, 1.0);
  Color color{};
  for (std::size_t i = 0; i < color.size(); ++i)
    color[i] = linear_from_srgb(std::lerp(below.srgb[i], above->srgb[i], share));
  return color;
}

std::string ship_as_glb(const ShipModel& ship) { return ShipWriter(ship).write(); }

}  // namespace broadside
