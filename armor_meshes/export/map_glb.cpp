#include "armor_meshes/export/map_glb.hpp"

#include <map>

#include "armor_meshes/export/glb_builder.hpp"

namespace broadside {
namespace {

constexpr std::array<double, 3> land_color{0.16, 0.2, 0.09};

Vec3 middle_at_sea_level(std::span<const Triangle> triangles) {
  if (triangles.empty()) return {};
  Box bounds;
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner_m : triangle.corners_m) bounds.add(corner_m);
  }
  return {bounds.center_m().x, 0, bounds.center_m().z};
}

}  // namespace

std::string map_as_glb(const MapModel& map) {
  GlbBuilder glb;
  glb.add_node({.name = "border", .extras = {{"size_m", {map.size_x_m, map.size_z_m}}}});
  const std::size_t land = glb.add_material("land", land_color);
  for (std::size_t number = 1; number <= map.islands.size(); ++number) {
    const std::span<const Triangle> triangles = map.islands[number - 1];
    glb.add_node({.name = "island_" + std::to_string(number),
                  .origin_m = middle_at_sea_level(triangles),
                  .extras = {{"island", number}},
                  .mesh = {{land, {triangles.begin(), triangles.end()}}}});
  }
  std::map<Team, int> spawn_counts;
  for (const auto& [team, pose] : map.spawns) {
    const int number = ++spawn_counts[team];
    glb.add_node({.name = "spawn_" + std::to_string(team) + "_" + std::to_string(number),
                  .origin_m = pose.position_m,
                  .yaw_rad = pose.yaw_rad,
                  .extras = {{"spawn", number}, {"team", team}}});
  }
  for (const auto& [name, center_m, radius_m] : map.zones) {
    glb.add_node({.name = "zone_" + name,
                  .origin_m = center_m,
                  .extras = {{"zone", name}, {"radius_m", radius_m}}});
  }
  return std::move(glb).finish();
}

}  // namespace broadside
