#include <map>

#include <fmt/core.h>

#include "armor_meshes/box_tree.hpp"
#include "armor_meshes/checks/checks.hpp"
#include "armor_meshes/checks/probe.hpp"

// A faulty seam is two open edges that run side by side and face each other. An open edge by itself
// is the rim of a sheet, and one that lies on a face is a plate that butts on another.
namespace broadside {
namespace {

// A gap that is wider than both this and the largest shell is assumed to be intentional.
constexpr double narrow_crack_m = 0.01;

// Edges that run together for less than both of these only meet at their ends.
constexpr double overlap_min_m = 0.05;
constexpr double overlap_min_share = 0.25;

// Two directions count as parallel within about 10°.
constexpr double cos_parallel = 0.985;

// The search stops after this many seams.
constexpr std::size_t seams_max = 20'000;

// The budget is counted in boxes visited.
constexpr std::size_t budget_base = 200'000'000;
constexpr std::size_t budget_per_edge = 200;
constexpr std::size_t cost_of_pair = 8;

struct Seam {
  Side side;
  Side other;
  Vec3 at_m;
  double width_m;
  bool is_t_junction;
  Fit fit;
};

std::vector<Side> find_open_sides(const Topology& topology) {
  std::vector<Side> open;
  topology.for_each_edge([&](std::span<const Side> sides) {
    const auto is_original = [&](const Side& side) {
      return topology.original(side.face) == side.face;
    };
    if (std::ranges::count_if(sides, is_original) == 1) open.push_back(sides.front());
  });
  return open;
}

// The stretch of `edge` that has `other` beside it, within a crack's width all along.
struct EdgeOverlap {
  Segment on_edge;
  Segment on_other;
};

std::optional<EdgeOverlap> find_overlap(const Segment& edge, const Segment& other,
                                        double width_max_m) {
  const double length_m = length(edge.to_m - edge.from_m);
  const double other_length_m = length(other.to_m - other.from_m);
  const Vec3 way = (edge.to_m - edge.from_m) / length_m;
  const double from_m = dot(other.from_m - edge.from_m, way);
  const double to_m = dot(other.to_m - edge.from_m, way);
  if (std::abs(to_m - from_m) < cos_parallel * other_length_m) return std::nullopt;

  const double start_m = std::max(0.0, std::min(from_m, to_m));
  const double end_m = std::min(length_m, std::max(from_m, to_m));
  if (end_m - start_m <
      std::min(overlap_min_m, overlap_min_share * std::min(length_m, other_length_m))) {
    return std::nullopt;
  }
  const auto beside = [&](double along_m) {
    return mix(other.from_m, other.to_m, (along_m - from_m) / (to_m - from_m));
  };
  const EdgeOverlap overlap{{edge.from_m + way * start_m, edge.from_m + way * end_m},
                            {beside(start_m), beside(end_m)}};
  const double widest_m = std::max(length(overlap.on_other.from_m - overlap.on_edge.from_m),
                                   length(overlap.on_other.to_m - overlap.on_edge.to_m));
  if (widest_m > width_max_m) return std::nullopt;
  return overlap;
}

// An end of either edge that lies along the other, away from both of that one's ends.
std::optional<Vec3> find_t_junction(const Segment& edge, const Segment& other,
                                    const EdgeOverlap& overlap) {
  const auto is_midway = [](Vec3 point_m, const Segment& on) {
    return std::min(length(point_m - on.from_m), length(point_m - on.to_m)) > 2 * touching_m;
  };
  for (const Vec3 end_m : {overlap.on_edge.from_m, overlap.on_edge.to_m}) {
    if (is_midway(end_m, edge) || is_midway(end_m, other)) return end_m;
  }
  return std::nullopt;
}

class SeamFinder {
 public:
  SeamFinder(const Armor& armor, const Calibers& calibers)
      : armor_(armor), calibers_(calibers), probe_(armor.mesh) {}

  std::vector<Seam> find_all(Problems& problems) {
    const std::vector<Side> sides = find_open_sides(armor_.topology);
    std::vector<BoxTree::Item> items;
    items.reserve(sides.size());
    for (std::uint32_t i = 0; i < sides.size(); ++i)
      items.push_back({armor_.topology.segment(sides[i]), i});
    const BoxTree tree(std::move(items));

    const double width_max_m = std::max(narrow_crack_m, calibers_.largest_m()) + touching_m;
    std::vector<Seam> seams;
    std::vector<const BoxTree::Item*> near;
    std::size_t spent = 0;
    std::size_t budget = budget_base;
    for (const BoxTree::Item& item : tree.items()) {
      spent += tree.find(item.box().padded(width_max_m), near);
      spent += cost_of_pair * near.size();
      budget += budget_per_edge;
      for (const BoxTree::Item* other : near) {
        if (other->number <= item.number) continue;
        const auto overlap = find_overlap(item.segment, other->segment, width_max_m);
        if (!overlap) continue;
        if (const auto seam = find_seam(sides[item.number], sides[other->number], *overlap))
          seams.push_back(*seam);
        if (seams.size() == seams_max) return seams;
        if (probe_.is_exhausted()) break;
      }
      if (spent > budget || probe_.is_exhausted()) {
        warn_of_unfinished_search("cracks and T-junctions", item.segment.from_m, problems);
        break;
      }
    }
    return seams;
  }

 private:
  std::optional<Seam> find_seam(const Side& side, const Side& other, const EdgeOverlap& overlap) {
    const Vec3 out = armor_.outward(side);
    const Vec3 other_out = armor_.outward(other);
    if (side.face == other.face || dot(out, other_out) > cos_parallel)
      return std::nullopt;  // The faces are layers of each other.

    const Vec3 here_m = mix(overlap.on_edge.from_m, overlap.on_edge.to_m, 0.5);
    const Vec3 gap_m = mix(overlap.on_other.from_m, overlap.on_other.to_m, 0.5) - here_m;
    const Vec3 middle_m = here_m + gap_m / 2;
    const double width_m = length(gap_m);
    if (width_m < calibers_.smallest_m()) return std::nullopt;
    const auto t_junction_m = width_m > touching_m
                                  ? std::nullopt
                                  : find_t_junction(armor_.topology.segment(side),
                                                    armor_.topology.segment(other), overlap);
    // Where either face reaches past the other's edge, they overlap or butt.
    const bool overlaps = std::min(dot(gap_m, out), -dot(gap_m, other_out)) < -0.1 * width_m;
    if ((overlaps && !t_junction_m) || is_backed(middle_m, side, other)) return std::nullopt;

    // Other armor may fill the gap between the two edges, or cover it.
    const Vec3 through_m = cross(direction(overlap.on_edge.to_m - overlap.on_edge.from_m), gap_m);
    const Segment path{middle_m - through_m, middle_m + through_m};
    if (width_m > narrow_crack_m && !probe_.crossings(path).empty()) return std::nullopt;
    probe_.charge_for_fit(path, calibers_.largest_m());
    const std::optional<Fit> fit = calibers_.fit_along(path);
    if (!fit) return std::nullopt;
    return Seam{side,
                other,
                t_junction_m.value_or(middle_m),
                fit->width_mm.value_or(width_m * 1000) / 1000,
                t_junction_m.has_value(),
                *fit};
  }

  // Whether a third plate passes through the seam, so that both butt on it.
  bool is_backed(Vec3 middle_m, const Side& side, const Side& other) {
    const Vec3 step_m = direction(armor_.outward(side) - armor_.outward(other)) * narrow_crack_m;
    const auto lies_along = [&](const Crossing& crossing, const Side& with) {
      return std::abs(dot(crossing.normal, normal_of(armor_.mesh.triangle(with.face)))) >
             cos_parallel;
    };
    return std::ranges::any_of(probe_.crossings({middle_m - step_m, middle_m + step_m}),
                               [&](const Crossing& crossing) {
                                 return !lies_along(crossing, side) && !lies_along(crossing, other);
                               });
  }

  const Armor& armor_;
  const Calibers& calibers_;
  Probe probe_;
};

// A seam that runs along many edges is reported once, at its widest point.
std::vector<Seam> widest_of_each_run(std::span<const Seam> seams, std::size_t vertex_count) {
  DisjointSets runs(vertex_count);
  for (const Seam& seam : seams) {
    for (const std::uint32_t vertex : {seam.side.high, seam.other.low, seam.other.high})
      runs.join(seam.side.low, vertex);
  }
  std::map<std::pair<std::uint32_t, bool>, Seam> by_run;
  for (const Seam& seam : seams) {
    Seam& widest =
        by_run.try_emplace({runs.root(seam.side.low), seam.is_t_junction}, seam).first->second;
    if (seam.width_m > widest.width_m) widest = seam;
  }
  std::vector<Seam> reported;
  reported.reserve(by_run.size());
  for (const auto& [run, seam] : by_run) reported.push_back(seam);
  std::ranges::stable_sort(reported, std::greater(), &Seam::width_m);
  return reported;
}

}  // namespace

std::vector<Vec3> check_seams(const Armor& armor, const Calibers& calibers, Problems& problems) {
  const std::vector<Seam> seams = SeamFinder(armor, calibers).find_all(problems);
  for (const Seam& seam : widest_of_each_run(seams, armor.topology.vertex_count())) {
    const std::string plates = armor.name_plates(seam.side.face, seam.other.face);
    if (seam.is_t_junction) {
      problems.add(
          {Severity::warning,
           "t_junction",
           fmt::format(
               "a T-junction in {} at {}: a vertex lies on an edge that does not share it, and "
               "rounding can open a crack there; split the edge, and merge the vertices",
               plates, coordinates(seam.at_m)),
           seam.at_m,
           {},
           {seam.side.face, seam.other.face}});
    } else {
      problems.add(
          {Severity::warning,
           "crack",
           fmt::format("a crack in {} at {}, {:.3g} mm wide{}; merge the vertices on its two sides",
                       plates, coordinates(seam.at_m), seam.width_m * 1000,
                       calibers.describe(seam.fit)),
           seam.at_m,
           seam.fit,
           {seam.side.face, seam.other.face}});
    }
  }
  std::vector<Vec3> cracks_m;
  for (const Seam& seam : seams) {
    if (!seam.is_t_junction) cracks_m.push_back(seam.at_m);
  }
  return cracks_m;
}

}  // namespace broadside
