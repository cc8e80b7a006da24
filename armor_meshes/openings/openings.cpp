#include "armor_meshes/openings/openings.hpp"

#include "armor_meshes/openings/closest_point.hpp"
#include "armor_meshes/openings/edge_passage.hpp"

namespace broadside {
namespace {

// The direction of a shorter segment is mostly rounding.
constexpr double segment_min_m = 1e-4;

// This bounds the search for three edges that surround a point.
constexpr std::size_t junction_edges_max = 24;

// Files round positions to the millimeter, which parts the pieces of one plane by up to this much.
constexpr double rounding_m = 2e-3;

// In each stretch of the line as long as the shell is wide, only so many edges are looked at. This
// bounds the work in a grating.
constexpr std::size_t edges_per_width_max = 32;

void keep_nearest(std::vector<const BoxTree::Item*>& edges, const ShellLine& line) {
  if (edges.size() <= edges_per_width_max) return;
  std::vector<std::tuple<double, double, const BoxTree::Item*>> ranked;  // Stretch and distance.
  for (const BoxTree::Item* edge : edges) {
    const Vec3 from_m = line.segment.from_m;
    const Vec3 offset_m = closest_to_line_m(edge->segment, from_m, line.heading) - from_m;
    ranked.emplace_back(std::floor(dot(offset_m, line.heading) / line.width_m),
                        length(cross(offset_m, line.heading)), edge);
  }
  std::ranges::sort(ranked);
  edges.clear();
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    if (i < edges_per_width_max ||
        std::get<0>(ranked[i - edges_per_width_max]) != std::get<0>(ranked[i])) {
      edges.push_back(std::get<2>(ranked[i]));
    }
  }
}

// Whether the line crosses one of the opening's own plates just before or behind it. A crossing at
// the very same place is left to the caller.
bool meets_its_plate_beside(const ExactMesh& mesh, const Opening& opening, const ShellLine& line) {
  const Vec3 at_m = opening.crossing.point_m;
  const Vec3 normal = opening.crossing.normal;
  const double reach_m = rounding_m + std::min(opening.width_m, 5 * rounding_m);
  const Vec3 step_m =
      line.heading * (reach_m / std::max(0.05, std::abs(dot(line.heading, normal))));
  thread_local std::vector<Crossing> crossings;
  mesh.find_crossings({at_m - step_m, at_m + step_m}, crossings);
  const Vec3 plate_normal = normal_of(mesh.triangle(opening.crossing.triangle));
  return std::ranges::any_of(crossings, [&](const Crossing& crossing) {
    const double apart_m = std::abs(dot(crossing.point_m - at_m, crossing.normal));
    return std::ranges::count(opening.plates, crossing.plate) > 0 && apart_m > 2 * grid_m &&
           apart_m <= rounding_m && std::abs(dot(crossing.normal, plate_normal)) > overlap_cosine;
  });
}

// Where three cracks meet, the line across from each edge can run down a crack and meet nothing.
// The point is in a narrow opening all the same if the nearest points of three edges surround it.
std::optional<OpeningCandidate> find_junction(const EdgePassage& first,
                                              std::span<const EdgePassage> others,
                                              const ShellLine& line) {
  const auto turn = [&](const EdgePassage& a, const EdgePassage& b) {
    return dot(cross(a.foot_m - first.point_m, b.foot_m - first.point_m), first.normal);
  };
  const auto is_beside_first = [&](const EdgePassage& other) {
    return std::abs(dot(other.point_m - first.point_m, first.normal)) <= same_plane_m;
  };
  for (const EdgePassage& second : others) {
    if (!is_beside_first(second)) continue;
    for (const EdgePassage& third : std::span(&second + 1, others.data() + others.size())) {
      const auto [least, most] =
          std::minmax({turn(first, second), turn(second, third), turn(third, first)});
      const double width_m =
          std::max({length(first.foot_m - second.foot_m), length(second.foot_m - third.foot_m),
                    length(third.foot_m - first.foot_m)});
      if (is_beside_first(third) && least * most > 0 && width_m < line.width_m) {
        return first.opening_in_plane(line, width_m, second.plate);
      }
    }
  }
  return std::nullopt;
}

// A shell that meets a closed opening in one of two overlapping plates has met that plate, and so
// not the gap between the two.
bool makes_redundant(const OpeningCandidate& in_plate, const OpeningCandidate& between_plates) {
  const Crossing& met = in_plate.opening.crossing;
  const auto is_in_its_plane = [&](Vec3 point_m) {
    return std::abs(dot(point_m - met.point_m, met.normal)) <= same_plane_m;
  };
  return in_plate.is_in_plane && !between_plates.is_in_plane &&
         std::abs(dot(met.normal, between_plates.plate_normal)) > overlap_cosine &&
         (is_in_its_plane(between_plates.span.from_m) || is_in_its_plane(between_plates.span.to_m));
}

// An opening is found from each edge that bounds it.
bool is_same_opening(const OpeningCandidate& a, const OpeningCandidate& b) {
  const Crossing& first = a.opening.crossing;
  const Crossing& second = b.opening.crossing;
  const Vec3 apart_m = second.point_m - first.point_m;
  if (a.is_in_plane && b.is_in_plane) {
    if (std::abs(dot(apart_m, first.normal)) <= 2 * same_plane_m) return true;
    if (dot(first.normal, second.normal) > 1 - 1e-6) return false;  // They are in two layers.
  }
  const auto is_in_b = [&](std::uint32_t plate) {
    return std::ranges::count(b.opening.plates, plate) > 0;
  };
  // One that spans the space between two plates can also be part of one that lies in either.
  const bool have_same_plates =
      a.is_in_plane == b.is_in_plane
          ? std::ranges::is_permutation(a.opening.plates, b.opening.plates)
          : std::ranges::any_of(a.opening.plates, is_in_b);
  return have_same_plates &&
         length(apart_m) <= 2 * std::max(a.opening.width_m, b.opening.width_m) + rounding_m;
}

// The thickest pair of plates that the shell does not fit between counts.
void merge(const OpeningCandidate& next, std::span<const PlateTraits> plates,
           OpeningCandidate& kept) {
  const auto thinner_mm = [&](const Opening& one) {
    return std::min(plates[one.plates[0]].thickness_mm, plates[one.plates[1]].thickness_mm);
  };
  const Opening& thickest =
      thinner_mm(next.opening) > thinner_mm(kept.opening) ? next.opening : kept.opening;
  const std::array<std::uint32_t, 2> bounds = thickest.plates;
  const double width_m = thinner_mm(next.opening) == thinner_mm(kept.opening)
                             ? std::min(kept.opening.width_m, next.opening.width_m)
                             : thickest.width_m;
  if (next.is_in_plane && !kept.is_in_plane) kept = next;
  kept.opening.plates = bounds;
  kept.opening.width_m = width_m;
}

std::vector<Triangle> as_triangles(const BoxTree& edges) {
  std::vector<Triangle> triangles;
  for (const auto& [edge, number] : edges.items())
    triangles.push_back({{edge.from_m, edge.to_m, edge.from_m}});
  return triangles;
}

}  // namespace

OpeningFinder::OpeningFinder(ExactMesh mesh, std::vector<PlateTraits> plates)
    : mesh_(std::move(mesh)),
      plates_(std::move(plates)),
      edges_(find_free_edges(mesh_, plates_)),
      edge_mesh_(as_triangles(edges_)) {}

void OpeningFinder::find(const Segment& segment, double width_m,
                         std::vector<Opening>& found) const {
  found.clear();
  if (edges_.items().empty()) return;
  const double length_m = length(segment.to_m - segment.from_m);
  if (length_m < segment_min_m) return;
  const ShellLine line{segment, (segment.to_m - segment.from_m) / length_m, width_m};

  // Openings a little beyond the segment's ends are found too, so that neighboring segments agree
  // on which of them has one that is found from two edges.
  const Segment longer{segment.from_m - line.heading * width_m,
                       segment.to_m + line.heading * width_m};
  if (!edge_mesh_.may_come_within(width_m, longer)) return;
  thread_local std::vector<const BoxTree::Item*> edges;
  edges_.find_near(longer, width_m, edges);
  keep_nearest(edges, line);
  std::vector<OpeningCandidate> candidates;
  std::vector<EdgePassage> unbounded;
  for (const BoxTree::Item* edge : edges) {
    const std::optional<EdgePassage> passage = EdgePassage::of(mesh_, *edge, line, edges);
    if (!passage) continue;
    const EdgePassage::Result result = passage->look_across(mesh_, plates_, line);
    if (result.opening) {
      candidates.push_back(*result.opening);
    } else if (result.is_unbounded && unbounded.size() < junction_edges_max) {
      unbounded.push_back(*passage);
    }
  }
  for (std::size_t i = 0; i < unbounded.size(); ++i) {
    const auto junction = find_junction(unbounded[i], std::span(unbounded).subspan(i + 1), line);
    if (junction) candidates.push_back(*junction);
  }

  std::ranges::stable_sort(candidates, {},
                           [](const OpeningCandidate& one) { return one.opening.crossing.along; });
  std::vector<OpeningCandidate> merged;
  for (const OpeningCandidate& next : candidates) {
    const auto replaces = [&](const OpeningCandidate& one) { return makes_redundant(one, next); };
    if (std::ranges::any_of(candidates, replaces)) continue;
    const auto same = std::ranges::find_if(
        merged, [&](const OpeningCandidate& kept) { return is_same_opening(kept, next); });
    same != merged.end() ? merge(next, plates_, *same) : merged.push_back(next);
  }
  for (const OpeningCandidate& one : merged) {
    if (!one.is_on_segment || meets_its_plate_beside(mesh_, one.opening, line)) continue;
    double& along = found.emplace_back(one.opening).crossing.along;
    along = std::clamp(along, 0.0, 1.0);
  }
  std::ranges::stable_sort(found, {}, [](const Opening& one) { return one.crossing.along; });
}

}  // namespace broadside
