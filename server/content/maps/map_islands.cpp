#include "server/content/maps/map_islands.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "server/battle/catalog/ranges.hpp"
#include "server/content/mesh_keys.hpp"

namespace broadside {
namespace {

// These limits apply to a whole map. Time and memory grow with the number of pieces that an Island
// cuts its triangles into, and with the number of tiles that it sorts them into.
constexpr std::size_t islands_max = 1000;
constexpr double piece_m = 250;
constexpr double pieces_max = 1'000'000;
constexpr double tiles_max = 50'000;

constexpr std::string_view units_hint =
    "if its units are not meters, set scale (0.01 for centimeters, 0.001 for millimeters)";

double pieces_in(const Triangle& triangle) {
  const auto [a, b, c] = triangle.corners_m;
  const double longest_m = std::max({length(a - b), length(b - c), length(c - a)});
  const double cuts = std::max(1.0, std::ceil(longest_m / piece_m));
  return cuts * cuts;
}

double tiles_in(const Box& bounds) {
  const Vec3 size = bounds.size_m() / Island::tile_m;
  return std::floor(size.x + 1) * std::floor(size.y + 1) * std::floor(size.z + 1);
}

// Transforms island meshes into the world's frame, and enforces the map's limits.
class IslandBuilder {
 public:
  IslandBuilder(const MeshLimits& limits, Problems* problems)
      : limits_(limits), problems_(problems) {}

  std::vector<Triangle> place(const TomlValue& entry) {
    const TomlTable table =
        entry.table({"mesh", "scale", "up", "bow", "exclude", "position_m", "yaw_deg"});
    const Placement placement = read_placement(table);
    const CoordinateFrame frame(read_pose(table, map_range_m));
    const TriangleMesh& mesh = mesh_named(table.at("mesh"));
    const std::vector<bool> excluded = read_excluded(table, mesh, problems_);
    std::vector<Triangle> triangles;
    for (const Face& face : mesh.faces) {
      if (excluded[face.surface]) continue;
      for (Vec3& corner_m : triangles.emplace_back(triangle_of(mesh, face)).corners_m)
        corner_m = frame.world_from_ship(placement.ours_from_file(corner_m));
    }
    count(entry, triangles);
    return triangles;
  }

 private:
  const TriangleMesh& mesh_named(const TomlValue& name) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(name.path(), error);
    const auto [entry, is_new] = meshes_.try_emplace(error ? name.path() : real);
    if (is_new) entry->second = import_named(name, limits_);
    triangles_seen_ += entry->second.faces.size();
    if (triangles_seen_ > limits_.triangles_max) {
      name.refuse(
          fmt::format("the islands' meshes exceed the limit of {} triangles, where each counts "
                      "whole each time it is placed; give each island a file of its own, without "
                      "what it excludes",
                      limits_.triangles_max));
    }
    return entry->second;
  }

  void count(const TomlValue& entry, std::span<const Triangle> triangles) {
    constexpr double reach_m = map_range_m.max;
    constexpr Box world{{-reach_m, -reach_m, -reach_m}, {reach_m, reach_m, reach_m}};
    Box bounds;
    for (const Triangle& triangle : triangles) {
      for (const Vec3 corner_m : triangle.corners_m) {
        if (!world.holds(corner_m)) {
          entry.refuse(
              fmt::format("{} reaches more than {} m from the map's center; move it, or, {}",
                          entry.name(), reach_m, units_hint));
        }
        bounds.add(corner_m);
      }
      pieces_ += pieces_in(triangle);
    }
    tiles_ += tiles_in(bounds);
    if (tiles_ > tiles_max) {
      const Vec3 size_m = bounds.size_m();
      entry.refuse(fmt::format(
          "{} is {:.6g} by {:.6g} by {:.6g} m, and with it the islands' bounds exceed the limit of "
          "{} cubes of {} m; leave out the seabed, or, {}",
          entry.name(), size_m.x, size_m.y, size_m.z, tiles_max, Island::tile_m, units_hint));
    }
    if (pieces_ > pieces_max) {
      entry.refuse(
          fmt::format("with {} the islands exceed the limit of {} triangles, where one that is n "
                      "times {} m long counts n² times; simplify the meshes, or, {}",
                      entry.name(), pieces_max, piece_m, units_hint));
    }
  }

  MeshLimits limits_;
  Problems* problems_;
  std::map<std::filesystem::path, TriangleMesh> meshes_;
  std::uint64_t triangles_seen_ = 0;
  double pieces_ = 0;
  double tiles_ = 0;
};

void warn_of_no_shore(const TomlValue& entry, const Island& island, Problems& problems) {
  problems.warn("no_shore",
                fmt::format("{}: {} does not cross sea level, so it stops no ship; let it "
                            "reach from under water to above it, with position_m or up",
                            entry.place(), entry.name()),
                island.bounds().center_m());
}

}  // namespace

std::vector<Island> read_islands(const TomlValue& list, const MeshLimits& limits,
                                 Problems* problems) {
  const std::vector<TomlValue> entries = list.list(0, islands_max);
  std::vector<std::vector<Triangle>> placed;
  placed.reserve(entries.size());
  IslandBuilder builder(limits, problems);
  for (const TomlValue& entry : entries) placed.push_back(builder.place(entry));

  std::vector<Island> islands;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Island& island = islands.emplace_back(std::move(placed[i]));
    if (problems && island.outline().empty()) warn_of_no_shore(entries[i], island, *problems);
  }
  return islands;
}

}  // namespace broadside
