#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// Vertices and the ends of segments are snapped to a grid of this pitch, so that whole numbers can
// decide every crossing.
inline constexpr double grid_m = 0x1p-20;

// A larger mesh would overflow those integers. The first limit is on a mesh's size along each axis,
// and the second is on the distance of any vertex from the origin of its frame.
inline constexpr double mesh_size_max_m = 1000;
inline constexpr double mesh_reach_max_m = 1e6;

// The grid point nearest to a point.
Vec3 snap_to_grid(Vec3 point_m);

struct Triangle {
  std::array<Vec3, 3> corners_m;
  std::uint32_t plate = 0;  // An id that the mesh passes through to its crossings.
};

// Where a segment passes through a triangle.
struct Crossing {
  double along;  // The share of the segment that lies before it.
  Vec3 point_m;
  Vec3 normal;  // Of length 1, on the side that the segment comes from.
  std::uint32_t triangle;
  std::uint32_t plate;
  bool from_front;  // From the side on which the corners run counterclockwise.
};

struct SegmentCrossing {
  std::uint32_t segment;  // An index into the segments of a query.
  Crossing crossing;
};

// Triangles in a bounding volume hierarchy, which finds every crossing of a segment exactly.
//
// A path that runs through an edge or a vertex, or has a joint on a triangle, is treated as if all
// of it lay an infinitesimal to one side. So a chain of segments crosses a closed mesh an odd
// number of times if, and only if, one of its ends is inside and the other is not.
//
// It never changes once built, and any number of threads may query it. Copies share the triangles.
class ExactMesh {
 public:
  // The triangles must be finite, and within the limits above. There may be none.
  explicit ExactMesh(std::span<const Triangle> triangles = {});

  std::size_t size() const;
  Triangle triangle(std::size_t index) const;  // As snapped to the grid.
  const Box& bounds() const { return bounds_; }

  // Replaces `found` with all crossings in order along the segment, and ties in order of triangle.
  // Nothing is merged: two coincident triangles give two crossings. Returns the cost in triangle
  // tests, which may differ between CPUs.
  std::size_t find_crossings(const Segment& segment, std::vector<Crossing>& found) const;

  // The same for many segments, at a lower cost for each. They are in order of segment.
  void find_crossings(std::span<const Segment> segments, std::vector<SegmentCrossing>& found) const;

  // Counts the crossings of one segment, or of many at a lower cost for each.
  std::uint32_t count_crossings(const Segment& segment) const;
  void count_crossings(std::span<const Segment> segments, std::span<std::uint32_t> counts) const;

  // False only if the segment's line stays farther than this from each triangle whose bounds the
  // segment comes that close to. It may differ between CPUs.
  bool may_come_within(double distance_m, const Segment& segment) const;

  // Replaces `found` with the indices, rising, of the triangles whose bounds overlap a box.
  void find_near(const Box& box, std::vector<std::uint32_t>& found) const;

  // Whether the point is inside the mesh, which must be closed.
  bool encloses(Vec3 point_m) const;

 private:
  struct Data;
  Box bounds_;
  std::shared_ptr<const Data> data_;
};

}  // namespace broadside
