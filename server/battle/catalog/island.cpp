#include "server/battle/catalog/island.hpp"

#include <array>
#include <cmath>
#include <map>

namespace broadside {
namespace {

// A tile still fits in an ExactMesh when triangles this long stick out on every side.
constexpr double edge_max_m = 250;
constexpr double overlap_m = 1;
static_assert(Island::tile_m + 2 * (edge_max_m + overlap_m) < mesh_size_max_m);

// With this offset, most islands fit in one layer of cubes.
constexpr Vec3 first_cube_m{0, -Island::tile_m / 4, 0};

using Cube = std::array<int, 3>;

Cube cube_at(Vec3 point_m) {
  const auto [x, y, z] = (point_m - first_cube_m) / Island::tile_m;
  return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y)),
          static_cast<int>(std::floor(z))};
}

Box bounds_of(const Cube& cube) {
  const Vec3 low_m =
      first_cube_m + Vec3{1.0 * cube[0], 1.0 * cube[1], 1.0 * cube[2]} * Island::tile_m;
  return {low_m, low_m + Vec3{1, 1, 1} * Island::tile_m};
}

// An edge is halved if and only if it is too long, so both of its triangles split it the same way
// and no crack opens between them.
void sort_into_cubes(const Triangle& triangle, std::map<Cube, std::vector<Triangle>>& cubes) {
  auto corners_m = triangle.corners_m;
  const auto edge_m = [&](int i) { return length(corners_m[(i + 1) % 3] - corners_m[i]); };
  const int longest = std::ranges::max({0, 1, 2}, {}, edge_m);
  if (edge_m(longest) > edge_max_m) {
    std::ranges::rotate(corners_m, corners_m.begin() + longest);
    const auto [a, b, c] = corners_m;
    const Vec3 middle_m = (a + b) / 2;
    sort_into_cubes({{a, middle_m, c}}, cubes);
    sort_into_cubes({{middle_m, b, c}}, cubes);
    return;
  }
  const Box bounds = broadside::bounds_of(corners_m).padded(overlap_m);
  const Cube low = cube_at(bounds.min_m);
  const Cube high = cube_at(bounds.max_m);
  for (int x = low[0]; x <= high[0]; ++x) {
    for (int y = low[1]; y <= high[1]; ++y) {
      for (int z = low[2]; z <= high[2]; ++z) cubes[{x, y, z}].push_back(triangle);
    }
  }
}

std::optional<Segment> shore_of(const Triangle& triangle) {
  std::array<Vec3, 2> ends_m;
  std::size_t found = 0;
  for (int i = 0; i < 3; ++i) {
    const auto [low_m, high_m] =
        std::ranges::minmax(triangle.corners_m[i], triangle.corners_m[(i + 1) % 3], {}, &Vec3::y);
    if (low_m.y > 0 || high_m.y <= 0) continue;
    const Vec3 end_m = mix(low_m, high_m, low_m.y / (low_m.y - high_m.y));
    ends_m[found++] = {end_m.x, 0, end_m.z};
  }
  if (found == 0 || length(ends_m[1] - ends_m[0]) < grid_m) return std::nullopt;
  return Segment{ends_m[0], ends_m[1]};
}

Island::Tile make_tile(const Cube& cube, std::span<const Triangle> triangles) {
  Island::Tile tile{ExactMesh(triangles)};
  tile.bounds = shared(tile.mesh.bounds().padded(overlap_m), bounds_of(cube).padded(overlap_m / 2));
  for (const Triangle& triangle : triangles) {
    const std::optional<Segment> shore = shore_of(triangle);
    if (shore && tile.bounds.clip(*shore)) tile.shore.push_back(*shore);
  }
  return tile;
}

}  // namespace

Island::Island(std::vector<Triangle> triangles)
    : triangles_(std::make_shared<std::vector<Triangle>>(std::move(triangles))) {
  std::map<Cube, std::vector<Triangle>> cubes;
  for (const Triangle& triangle : *triangles_) {
    sort_into_cubes(triangle, cubes);
    bounds_ = joined(bounds_, bounds_of(triangle.corners_m));
  }
  Tiles tiles;
  std::vector<Vec3> shore_m;
  for (const auto& [cube, within] : cubes) {
    const Tile& tile = tiles.list.emplace_back(make_tile(cube, within));
    tiles.boxes.add(tile.bounds);
    for (const Segment& piece : tile.shore) {
      shore_m.insert(shore_m.end(), {piece.from_m, piece.to_m});
    }
  }
  tiles_ = std::make_shared<Tiles>(std::move(tiles));
  outline_ = outline_of(shore_m);
}

void Island::for_each_tile_along(const Segment& segment, const auto& visit) const {
  const std::optional<Stretch> near = bounds_.padded(overlap_m).clip(segment);
  if (!near) return;
  const Segment part{mix(segment.from_m, segment.to_m, near->from),
                     mix(segment.from_m, segment.to_m, near->to)};
  for_each_tile_near(broadside::bounds_of(part).padded(overlap_m), [&](const Tile& tile) {
    if (tile.bounds.clip(segment)) visit(tile.mesh);
  });
}

std::optional<double> Island::first_crossing(const Segment& segment) const {
  thread_local std::vector<Crossing> crossings;
  std::optional<double> first;
  for_each_tile_along(segment, [&](const ExactMesh& mesh) {
    mesh.find_crossings(segment, crossings);
    if (!crossings.empty()) first = std::min(crossings.front().along, first.value_or(1));
  });
  return first;
}

bool Island::is_crossed_by(const Segment& segment) const {
  bool is_crossed = false;
  for_each_tile_along(segment, [&](const ExactMesh& mesh) {
    is_crossed = is_crossed || mesh.count_crossings(segment) > 0;
  });
  return is_crossed;
}

void Island::Tile::find_shore(const Box& box, std::vector<Segment>& found) const {
  if (!bounds.overlaps(box)) return;
  for (const Segment& piece : shore) {
    if (bounds_of(piece).overlaps(box)) found.push_back(piece);
  }
}

}  // namespace broadside
