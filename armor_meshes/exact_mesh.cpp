#include "armor_meshes/exact_mesh.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "armor_meshes/bvh.hpp"
#include "armor_meshes/exact_crossing.hpp"
#include "common/check.hpp"
#include "common/prefetch.hpp"

namespace broadside {
namespace {

// Segments are cut off this far outside the mesh, which keeps their numbers small. The cut is
// where no triangle can be, so a chain of segments stays unbroken wherever it matters.
constexpr double clip_margin_m = 1;

// Adding and taking away 1.5·2⁵² rounds to a whole number, with no call into libm.
double round_whole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }

Vec3 to_vec3(exact::Point point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y), static_cast<double>(point.z)};
}

struct GridTriangle {
  std::array<std::array<std::int32_t, 3>, 3> corners;
  std::uint32_t plate;

  exact::Point corner(int i) const { return {corners[i][0], corners[i][1], corners[i][2]}; }
};

// The grid, with its origin at the center of one mesh.
struct Grid {
  Vec3 origin_m;

  exact::Point point(Vec3 point_m) const {
    const Vec3 units = (snap_to_grid(point_m) - origin_m) / grid_m;
    return {static_cast<std::int64_t>(units.x), static_cast<std::int64_t>(units.y),
            static_cast<std::int64_t>(units.z)};
  }
};

Box bounds_of(std::span<const Triangle> triangles) {
  Box bounds;
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner_m : triangle.corners_m) {
      BROADSIDE_CHECK(is_finite(corner_m));
      bounds.add(snap_to_grid(corner_m));
    }
  }
  return bounds;
}

std::vector<GridTriangle> snap_all(std::span<const Triangle> triangles, const Grid& grid) {
  std::vector<GridTriangle> snapped;
  snapped.reserve(triangles.size());
  for (const Triangle& triangle : triangles) {
    GridTriangle& next = snapped.emplace_back(GridTriangle{.plate = triangle.plate});
    for (int i = 0; i < 3; ++i) {
      const auto [x, y, z] = grid.point(triangle.corners_m[i]);
      next.corners[i] = {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y),
                         static_cast<std::int32_t>(z)};
    }
  }
  return snapped;
}

std::vector<Bvh::Corners> corners_of(std::span<const GridTriangle> triangles) {
  std::vector<Bvh::Corners> corners_m(triangles.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      corners_m[i][corner] = to_vec3(triangles[i].corner(corner)) * grid_m;
    }
  }
  return corners_m;
}

// The part of a segment that is near a mesh.
struct Cut {
  Stretch near;
  Segment segment;
};

struct Found {
  exact::ExactCrossing crossing;
  std::uint32_t triangle;
  std::uint32_t segment;
};

bool comes_before(const Found& a, const Found& b) {
  if (a.segment != b.segment) return a.segment < b.segment;
  const std::strong_ordering order = exact::order(a.crossing, b.crossing);
  return std::is_eq(order) ? a.triangle < b.triangle : std::is_lt(order);
}

// A cut segment on the grid.
struct GridSegment {
  Stretch near;
  exact::Point start;
  exact::Point end;
};

// Some segments of a query, as many as the BVH takes at once.
struct Batch {
  // The BVH's frame has the grid's origin. Its tolerances cover the snapping too.
  std::array<Segment, Bvh::segments_max> in_bvh;
  std::array<std::uint32_t, Bvh::segments_max> origins;  // Their indices in the query.
};

std::optional<Cut> cut(const Segment& segment, const Box& bounds) {
  const Box reach = broadside::bounds_of(segment);
  if (bounds.holds(reach.min_m) && bounds.holds(reach.max_m)) {
    return Cut{{0, 1}, segment};
  }
  const std::optional<Stretch> near = bounds.overlaps(reach) ? bounds.clip(segment) : std::nullopt;
  if (!near) return std::nullopt;
  const auto point_at = [&](double share) {
    return share == 1 ? segment.to_m : mix(segment.from_m, segment.to_m, share);
  };
  return Cut{*near, {point_at(near->from), point_at(near->to)}};
}

}  // namespace

Vec3 snap_to_grid(Vec3 point_m) {
  const Vec3 units = point_m / grid_m;
  return Vec3{round_whole(units.x), round_whole(units.y), round_whole(units.z)} * grid_m;
}

struct ExactMesh::Data {
  Data(std::span<const Triangle> source, const Box& bounds)
      : grid{snap_to_grid(bounds.center_m())},
        triangles(snap_all(source, grid)),
        bvh(corners_of(triangles)) {}

  // Sets `placed` to as much of a segment as the BVH needs to see, in its frame, and returns
  // whether there is any. It is cut only if it would reach too far for the BVH's tolerances.
  bool place_in_bvh(const Segment& segment, const Box& padded, Segment& placed) const {
    BROADSIDE_CHECK(is_finite(segment.to_m - segment.from_m));
    if (!padded.overlaps(broadside::bounds_of(segment))) return false;
    placed = {segment.from_m - grid.origin_m, segment.to_m - grid.origin_m};
    constexpr double reach_m = mesh_size_max_m / 2;
    if (dot(placed.from_m, placed.from_m) + dot(placed.to_m, placed.to_m) < reach_m * reach_m)
      return true;
    const std::optional<Cut> near = cut(segment, padded);
    if (near) placed = {near->segment.from_m - grid.origin_m, near->segment.to_m - grid.origin_m};
    return near.has_value();
  }

  // A segment that is nowhere near becomes a point, which crosses nothing.
  GridSegment on_grid(const Segment& segment, const Box& bounds) const {
    const std::optional<Cut> near = cut(segment, bounds.padded(clip_margin_m));
    if (!near) return {};
    return {near->near, grid.point(near->segment.from_m), grid.point(near->segment.to_m)};
  }

  std::optional<exact::ExactCrossing> cross(const GridSegment& segment, Bvh::Pair pair) const {
    const GridTriangle& triangle = triangles[pair.index()];
    const exact::Point run = segment.end - segment.start;
    const exact::Point a = triangle.corner(0) - segment.start;
    const exact::Point b = triangle.corner(1) - segment.start;
    const exact::Point c = triangle.corner(2) - segment.start;
    return pair.is_certain() ? exact::cross_plane(run, a, b, c)
                             : exact::find_crossing(run, a, b, c);
  }

  // Calls `visit` with each batch of the segments and the BVH's candidates for it.
  void for_each_batch(std::span<const Segment> segments, const Box& bounds,
                      const auto& visit) const {
    thread_local Batch batch;
    const Box padded = bounds.padded(clip_margin_m);
    for (std::uint32_t next = 0; next < segments.size();) {
      std::size_t size = 0;
      for (; next < segments.size() && size < batch.in_bvh.size(); ++next) {
        if (place_in_bvh(segments[next], padded, batch.in_bvh[size])) batch.origins[size++] = next;
      }
      if (size > 0) visit(batch, bvh.find_candidates(std::span(batch.in_bvh).first(size)));
    }
  }

  // Calls `add` with each crossing and its segment's index, in order. Returns the cost.
  std::size_t find(std::span<const Segment> segments, const Box& bounds, const auto& add) const {
    std::size_t cost = 0;
    for_each_batch(segments, bounds, [&](const Batch& batch, const Bvh::Candidates& candidates) {
      cost += candidates.cost;
      if (candidates.pairs.empty()) return;
      std::uint32_t with_candidates = 0;  // One bit for each segment.
      for (const Bvh::Pair pair : candidates.pairs) {
        prefetch(triangles[pair.index()]);
        with_candidates |= 1U << pair.segment();
      }
      thread_local std::array<GridSegment, Bvh::segments_max> snapped;
      for (; with_candidates != 0; with_candidates &= with_candidates - 1) {
        const int segment = std::countr_zero(with_candidates);
        snapped[segment] = on_grid(segments[batch.origins[segment]], bounds);
      }
      thread_local std::vector<Found> found;
      found.clear();
      for (const Bvh::Pair pair : candidates.pairs) {
        if (const auto crossing = cross(snapped[pair.segment()], pair))
          found.push_back({*crossing, pair.index(), pair.segment()});
      }
      if (found.size() > 1) std::sort(found.begin(), found.end(), comes_before);

      double share = 0;
      std::uint32_t last_segment = 0;
      for (const auto& [crossing, triangle, segment] : found) {
        if (std::exchange(last_segment, segment) != segment) share = 0;
        // Rounding must not undo the exact order.
        share = std::max(
            share, static_cast<double>(crossing.before) / static_cast<double>(crossing.across));
        const auto& [near, start, end] = snapped[segment];
        add(batch.origins[segment],
            Crossing{.along = near.from + (near.to - near.from) * share,
                     .point_m = grid.origin_m + mix(to_vec3(start), to_vec3(end), share) * grid_m,
                     .normal = direction(to_vec3(crossing.normal)),
                     .triangle = triangle,
                     .plate = triangles[triangle].plate,
                     .from_front = crossing.from_front});
      }
    });
    return cost;
  }

  Grid grid;
  std::vector<GridTriangle> triangles;
  Bvh bvh;
};

ExactMesh::ExactMesh(std::span<const Triangle> triangles) : bounds_(bounds_of(triangles)) {
  if (triangles.empty()) return;
  const Vec3 size_m = bounds_.size_m();
  BROADSIDE_CHECK(std::max({size_m.x, size_m.y, size_m.z}) <= mesh_size_max_m + 2 * grid_m);
  data_ = std::make_shared<const Data>(triangles, bounds_);
}

std::size_t ExactMesh::size() const { return data_ ? data_->triangles.size() : 0; }

Triangle ExactMesh::triangle(std::size_t index) const {
  const GridTriangle& snapped = data_->triangles[index];
  Triangle triangle{.plate = snapped.plate};
  for (int i = 0; i < 3; ++i) {
    triangle.corners_m[i] = data_->grid.origin_m + to_vec3(snapped.corner(i)) * grid_m;
  }
  return triangle;
}

[[gnu::flatten]] std::size_t ExactMesh::find_crossings(const Segment& segment,
                                                       std::vector<Crossing>& found) const {
  found.clear();
  if (!data_) return 0;
  return data_->find(
      {&segment, 1}, bounds_,
      [&](std::uint32_t /*segment*/, const Crossing& crossing) { found.push_back(crossing); });
}

[[gnu::flatten]] void ExactMesh::find_crossings(std::span<const Segment> segments,
                                                std::vector<SegmentCrossing>& found) const {
  found.clear();
  if (!data_) return;
  data_->find(segments, bounds_, [&](std::uint32_t segment, const Crossing& crossing) {
    found.push_back({segment, crossing});
  });
}

[[gnu::flatten]] void ExactMesh::count_crossings(std::span<const Segment> segments,
                                                 std::span<std::uint32_t> counts) const {
  std::ranges::fill(counts, 0);
  if (!data_) return;
  data_->for_each_batch(
      segments, bounds_, [&](const Batch& batch, const Bvh::Candidates& candidates) {
        for (const Bvh::Pair pair : candidates.pairs) {
          const std::uint32_t origin = batch.origins[pair.segment()];
          counts[origin] +=
              pair.is_certain() || data_->cross(data_->on_grid(segments[origin], bounds_), pair)
                  ? 1
                  : 0;
        }
      });
}

std::uint32_t ExactMesh::count_crossings(const Segment& segment) const {
  std::uint32_t count = 0;
  count_crossings({&segment, 1}, {&count, 1});
  return count;
}

[[gnu::flatten]] bool ExactMesh::may_come_within(double distance_m, const Segment& segment) const {
  if (!data_) return false;
  Segment near;
  return data_->place_in_bvh(segment, bounds_.padded(distance_m + clip_margin_m), near) &&
         !data_->bvh.find_candidates({&near, 1}, distance_m).pairs.empty();
}

void ExactMesh::find_near(const Box& box, std::vector<std::uint32_t>& found) const {
  found.clear();
  if (!data_) return;
  data_->bvh.find_candidates(
      Box{box.min_m - data_->grid.origin_m, box.max_m - data_->grid.origin_m}, found);
  std::erase_if(found, [&](std::uint32_t index) {
    Box bounds;
    for (const Vec3 corner_m : triangle(index).corners_m) bounds.add(corner_m);
    return !bounds.overlaps(box);
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

bool ExactMesh::encloses(Vec3 point_m) const {
  if (!bounds_.padded(grid_m).holds(point_m)) return false;
  const Vec3 above_m{point_m.x, bounds_.max_m.y + clip_margin_m / 2, point_m.z};
  return count_crossings({point_m, above_m}) % 2 == 1;
}

}  // namespace broadside
