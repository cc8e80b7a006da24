#include "tests/support/shapes.hpp"

#include <cstdlib>
#include <string>

#include "ballistics/math.hpp"

namespace broadside::test {

Triangles operator+(Triangles a, const Triangles& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Triangles quad(Vec3 center_m, Vec3 u_m, Vec3 v_m, std::uint32_t plate) {
  const Vec3 low = center_m - u_m - v_m;
  const Vec3 high = center_m + u_m + v_m;
  return {{{low, center_m + u_m - v_m, high}, plate}, {{low, high, center_m - u_m + v_m}, plate}};
}

Triangles wall(double x_m, std::uint32_t plate) {
  return quad({x_m, 0, 0}, {0, 20, 0}, {0, 0, 20}, plate);
}

Triangles box(Vec3 center_m, Vec3 half_m, std::uint32_t plate) {
  const Vec3 x{half_m.x, 0, 0};
  const Vec3 y{0, half_m.y, 0};
  const Vec3 z{0, 0, half_m.z};
  return quad(center_m + x, y, z, plate) + quad(center_m - x, z, y, plate) +
         quad(center_m + y, z, x, plate) + quad(center_m - y, x, z, plate) +
         quad(center_m + z, x, y, plate) + quad(center_m - z, y, x, plate);
}

Triangles lumpy_hull(Vec3 half_m, int rings, double dent, Random& random) {
  const int spokes = 2 * rings;
  std::vector<std::vector<Vec3>> rows;
  for (int ring = 0; ring <= rings; ++ring) {
    const bool pole = ring == 0 || ring == rings;
    const math::SinCos along = math::sin_cos(radians(180) * ring / rings);
    std::vector<Vec3>& row = rows.emplace_back();
    for (int spoke = 0; spoke < (pole ? 1 : spokes); ++spoke) {
      const math::SinCos round = math::sin_cos(radians(360) * spoke / spokes);
      row.push_back(Vec3{half_m.x * along.sin * round.cos, half_m.y * along.sin * round.sin,
                         half_m.z * along.cos} *
                    random.uniform(dent, 1));
    }
  }
  const auto at = [&](int ring, int spoke) { return rows[ring][spoke % rows[ring].size()]; };
  Triangles hull;
  for (int ring = 0; ring < rings; ++ring) {
    for (int i = 0; i < spokes; ++i) {
      if (ring > 0) hull.push_back({{at(ring, i), at(ring + 1, i + 1), at(ring, i + 1)}});
      if (ring + 1 < rings) hull.push_back({{at(ring, i), at(ring + 1, i), at(ring + 1, i + 1)}});
    }
  }
  return hull;
}

Triangles mountain(Vec3 center_m, double radius_m, double height_m, Random& random) {
  constexpr int spokes = 12;
  std::vector<Vec3> feet_m;
  std::vector<Vec3> shoulders_m;
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const auto [sin, cos] = math::sin_cos(radians(360) * spoke / spokes);
    const Vec3 out_m = Vec3{sin, 0, cos} * (radius_m * random.uniform(0.7, 1));
    feet_m.push_back(center_m + out_m + Vec3{0, -20, 0});
    shoulders_m.push_back(center_m + out_m / 2 + Vec3{0, height_m * random.uniform(0.3, 0.7), 0});
  }
  Triangles land;
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const int next = (spoke + 1) % spokes;
    land.push_back({{feet_m[spoke], feet_m[next], shoulders_m[next]}});
    land.push_back({{feet_m[spoke], shoulders_m[next], shoulders_m[spoke]}});
    land.push_back({{shoulders_m[spoke], shoulders_m[next], center_m + Vec3{0, height_m, 0}}});
  }
  return land;
}

Vec3 point_on_a_seam(const ExactMesh& mesh, Random& random) {
  const auto corners = mesh.triangle(random.bits() % mesh.size()).corners_m;
  const std::size_t first = random.bits() % 3;
  const std::array shares{0.0, 0.5, random.uniform()};
  return mix(corners[first], corners[(first + 1) % 3], shares[random.bits() % 3]);
}

Vec3 point_within(Vec3 half_m, Random& random) {
  return {half_m.x * random.uniform(-1, 1), half_m.y * random.uniform(-1, 1),
          half_m.z * random.uniform(-1, 1)};
}

long trials(long by_default) {
  const char* asked = std::getenv("BROADSIDE_TRIALS");
  return asked != nullptr ? std::stol(asked) : by_default;
}

}  // namespace broadside::test
