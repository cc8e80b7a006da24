#include "armor_meshes/openings/free_edges.hpp"

#include <bit>
#include <numeric>

#include "armor_meshes/openings/closest_point.hpp"

namespace broadside {
namespace {

// Two faces of a solid plate meet in a sharp edge if it turns by more than 60° there.
constexpr double sharp_cosine = 0.5;

// Faces that leave an edge within about 0.1° of each other are one face, doubled.
constexpr double doubled_cosine = 1 - 1e-6;

std::uint64_t hash_point(Vec3 point_m) {
  std::uint64_t hash = 0;
  for (const double coordinate_m : {point_m.x, point_m.y, point_m.z}) {
    hash = (hash ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(coordinate_m / grid_m))) *
           0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  }
  return hash;
}

// One side of one triangle. It is the same for both directions along an edge.
struct TriangleSide {
  std::uint64_t edge_hash;
  std::uint32_t number;  // Three times the triangle's index, and the corner that it starts at.

  auto operator<=>(const TriangleSide&) const = default;
};

// Sorted, so that the sides on one edge are together. A first pass by the top bits keeps each sort
// small.
std::vector<TriangleSide> sort_triangle_sides(const ExactMesh& mesh) {
  const int bits = static_cast<int>(std::bit_width(mesh.size() / 8 + 1));
  std::vector<std::uint64_t> hashes(3 * mesh.size());
  std::vector<std::uint32_t> ends((std::size_t{1} << bits) + 1);
  for (std::size_t index = 0; index < mesh.size(); ++index) {
    const auto [a, b, c] = mesh.triangle(index).corners_m;
    const std::array corners{hash_point(a), hash_point(b), hash_point(c)};
    for (std::size_t i = 0; i < 3; ++i) {
      hashes[3 * index + i] = corners[i] + corners[(i + 1) % 3];
      ++ends[(hashes[3 * index + i] >> (64 - bits)) + 1];
    }
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<TriangleSide> sides(hashes.size());
  for (std::uint32_t number = 0; number < hashes.size(); ++number) {
    sides[ends[hashes[number] >> (64 - bits)]++] = {hashes[number], number};
  }
  for (std::size_t bucket = 0, first = 0; bucket + 1 < ends.size(); first = ends[bucket++]) {
    std::sort(sides.data() + first, sides.data() + ends[bucket]);
  }
  return sides;
}

struct FaceAtEdge {
  Segment edge;
  Vec3 inward;  // Square to the edge, in the face.
  Vec3 normal;
  std::uint32_t triangle;
  bool is_solid;
};

}  // namespace

std::vector<BoxTree::Item> find_free_edges(const ExactMesh& mesh,
                                           std::span<const PlateTraits> plates) {
  const std::vector<TriangleSide> sides = sort_triangle_sides(mesh);
  std::vector<BoxTree::Item> edges;
  std::vector<FaceAtEdge> faces;
  for (auto side = sides.begin(); side != sides.end();) {
    faces.clear();
    for (const std::uint64_t hash = side->edge_hash; side != sides.end() && side->edge_hash == hash;
         ++side) {
      const Triangle triangle = mesh.triangle(side->number / 3);
      const Segment edge{triangle.corners_m[side->number % 3],
                         triangle.corners_m[(side->number + 1) % 3]};
      const Vec3 normal = normal_of(triangle);
      if (normal == Vec3{}) continue;
      faces.push_back({edge, direction(cross(normal, edge.to_m - edge.from_m)), normal,
                       side->number / 3, plates[triangle.plate].is_solid});
    }
    if (faces.empty()) continue;
    const FaceAtEdge& first = faces.front();
    const auto doubles_first = [&](const FaceAtEdge& face) {
      return dot(face.inward, first.inward) > doubled_cosine;
    };
    if (std::ranges::all_of(faces, doubles_first)) {
      edges.push_back({first.edge, first.triangle});
    } else if (faces.size() == 2 && first.is_solid && faces[1].is_solid &&
               dot(first.normal, faces[1].normal) < sharp_cosine &&
               dot(first.normal, faces[1].inward) < 0) {
      for (const FaceAtEdge& face : faces) edges.push_back({face.edge, face.triangle});
    }
  }
  return edges;
}

}  // namespace broadside
