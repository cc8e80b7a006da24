#include <map>
#include <numbers>

#include <fmt/core.h>

#include "armor_meshes/box_tree.hpp"
#include "armor_meshes/checks/checks.hpp"
#include "armor_meshes/checks/probe.hpp"
#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "common/text.hpp"

// Searches for straight lines that reach a vital compartment without crossing armor. Each line goes
// through the exact crossing test and the test for a shell's width, so every reported gap is real.
// A fan of lines from inside finds the wide gaps. A narrow gap is bounded by edges, so the other
// lines are aimed just past edges.
namespace broadside {
namespace {

// A line must get this deep into a compartment, because the compartment's surface often lies on the
// armor.
constexpr double entry_depth_m = 0.01;

constexpr int fan_lines = 20'000;
constexpr int target_tries = 4096;
constexpr std::size_t aimed_lines_min = 40'000;
constexpr std::size_t aimed_lines_max = 600'000;
constexpr std::size_t lines_per_rim = 48;
constexpr std::size_t neighbors = 24;

// Each round aims one line past every rim, and the rounds take turns with this many ways of aiming.
// The search is complete after one round of each. Later rounds only repeat them at other points.
constexpr std::size_t ways_of_aiming = 4;

// The number of lines depends on the rims and not on the faces, so they need a budget of their own.
// It is in triangle tests.
constexpr std::uint64_t lines_budget = 70'000'000;

// Most lines meet armor within this distance of a compartment.
constexpr double last_stretch_m = 4;

// Testing a line for the shells that fit along it costs far more than finding its crossings.
constexpr std::size_t fit_tests_max = 100'000;

// Where faces turn by more than about 25°, a slot may lie beside their edge, as between two slabs.
constexpr double cos_crease = 0.9;

// An edge that a line can pass, or a point in a crack.
struct Rim {
  Segment edge;
  Vec3 outward;  // Points away from its faces.
  Vec3 normal;   // The normal of one of its faces.

  Vec3 point_past(double share) const {
    return mix(edge.from_m, edge.to_m, share) + outward * touching_m;
  }

  double share_nearest(Vec3 point_m) const {
    const Vec3 run_m = edge.to_m - edge.from_m;
    if (run_m == Vec3{}) return 0;
    return std::clamp(dot(point_m - edge.from_m, run_m) / dot(run_m, run_m), 0.0, 1.0);
  }
};

std::vector<Rim> with_neighbors_together(const std::vector<Rim>& rims) {
  std::vector<BoxTree::Item> items;
  items.reserve(rims.size());
  for (std::uint32_t i = 0; i < rims.size(); ++i) items.push_back({rims[i].edge, i});
  const BoxTree tree(std::move(items));
  std::vector<Rim> ordered;
  ordered.reserve(rims.size());
  for (const BoxTree::Item& item : tree.items()) ordered.push_back(rims[item.number]);
  return ordered;
}

std::vector<Rim> find_rims(const Armor& armor, std::span<const Vec3> cracks_m) {
  std::vector<Rim> rims;
  for (const Vec3 crack_m : cracks_m) rims.push_back({{crack_m, crack_m}});
  armor.topology.for_each_edge([&](std::span<const Side> sides) {
    if (rims.size() > aimed_lines_max) return;  // The search will say that it is unfinished.
    const Vec3 first = armor.outward(sides.front());
    const auto widest = std::ranges::min(
        sides, {}, [&](const Side& side) { return dot(first, armor.outward(side)); });
    const Vec3 second = armor.outward(widest);
    if (dot(first, second) < -cos_crease) return;
    const auto add = [&](const Side& side) {
      rims.push_back({armor.topology.segment(side), direction(first + second),
                      normal_of(armor.mesh.triangle(side.face))});
    };
    add(sides.front());
    if (widest.face != sides.front().face) add(widest);
  });
  return with_neighbors_together(rims);
}

// Spreads directions evenly over the sphere, along a spiral that turns by the golden angle.
Vec3 fan_direction(int line) {
  const double y = 1 - (2.0 * line + 1) / fan_lines;
  const auto [sin, cos] = math::sin_cos(line * 2 * std::numbers::pi * (2 - std::numbers::phi));
  return Vec3{cos, 0, sin} * std::sqrt(1 - y * y) + Vec3{0, y, 0};
}

bool is_deep_in(const ExactMesh& space, Vec3 point_m) {
  const auto holds_both = [&](Vec3 step_m) {
    return space.encloses(point_m + step_m) && space.encloses(point_m - step_m);
  };
  return holds_both({entry_depth_m, 0, 0}) && holds_both({0, entry_depth_m, 0}) &&
         holds_both({0, 0, entry_depth_m});
}

struct ArmorGap {
  Segment path;               // It starts outside the ship.
  std::optional<Vec3> gap_m;  // Where it passes an edge.
  double gap_to_space_m = 0;
  Fit fit;
};

class ArmorGapFinder {
 public:
  ArmorGapFinder(const Armor& armor, const Calibers& calibers, std::span<const Vitals> vitals)
      : calibers_(calibers),
        vitals_(vitals),
        probe_(armor.mesh, lines_budget),
        bounds_(armor.mesh.bounds()) {
    for (const Vitals& space : vitals) {
      bounds_ = joined(bounds_, space.mesh.bounds());
      space_probes_.emplace_back(space.mesh, lines_budget / vitals.size());
      choose_targets(space.mesh);
    }
    bounds_ = bounds_.padded(1);
  }

  // Returns the point at which the budget ran out, if it did so before the search was complete.
  std::optional<Vec3> search(std::span<const Rim> rims) {
    if (targets_m_.empty()) return std::nullopt;
    for (int line = 0; line < fan_lines; ++line) {
      const Vec3 target_m = any_of(targets_m_);
      follow(target_m, fan_direction(line), false);
      if (is_exhausted_) return target_m;
    }
    if (rims.empty()) return std::nullopt;
    const std::size_t lines =
        std::clamp(lines_per_rim * rims.size(), aimed_lines_min, aimed_lines_max);
    for (std::size_t line = 0; line < lines; ++line) {
      const Rim& rim = rims[line % rims.size()];
      const Vec3 gap_m = rim.point_past(random_.uniform());
      follow(gap_m, direction(choose_heading(rims, line % rims.size(), gap_m, line / rims.size())),
             true);
      if (!is_exhausted_) continue;
      if (line < ways_of_aiming * rims.size()) return gap_m;
      break;
    }
    if (lines < rims.size()) return rims[lines].edge.from_m;
    return std::nullopt;
  }

  // The key is the index of the compartment in `vitals`.
  const std::map<std::size_t, ArmorGap>& gaps() const { return gaps_; }

 private:
  template <class Items>
  const typename Items::value_type& any_of(const Items& items) {
    return items[random_.bits() % items.size()];
  }

  void choose_targets(const ExactMesh& space) {
    const auto [low_m, high_m] = space.bounds();
    const std::size_t wanted = targets_m_.size() + 64;
    for (int tries = 0; tries < target_tries && targets_m_.size() < wanted; ++tries) {
      const Vec3 point_m{random_.uniform(low_m.x, high_m.x), random_.uniform(low_m.y, high_m.y),
                         random_.uniform(low_m.z, high_m.z)};
      if (space.encloses(point_m)) targets_m_.push_back(point_m);
    }
  }

  // Picks a random target, or, half of the time, the nearest of several.
  Vec3 choose_target(Vec3 gap_m) {
    Vec3 nearest_m = any_of(targets_m_);
    for (int draws = random_.bits() % 2 == 0 ? 0 : 12; draws > 0; --draws) {
      const Vec3 next_m = any_of(targets_m_);
      if (length(next_m - gap_m) < length(nearest_m - gap_m)) nearest_m = next_m;
    }
    return nearest_m;
  }

  Vec3 choose_heading(std::span<const Rim> rims, std::size_t index, Vec3 gap_m, std::size_t round) {
    const Vec3 inward_m = choose_target(gap_m) - gap_m;
    const auto inward_past = [&](Vec3 other_gap_m) {
      return dot(other_gap_m - gap_m, inward_m) < 0 ? gap_m - other_gap_m : other_gap_m - gap_m;
    };
    switch (round % ways_of_aiming) {
      case 0:
        return inward_m;
      case 1:  // Aim along the face, to find a slot with deep walls.
        return inward_m - rims[index].normal * dot(inward_m, rims[index].normal);
      case 2: {  // Aim straight across to a neighbor, to find a slot under a lip.
        const std::size_t first = index - std::min(index, neighbors / 2);
        const Rim& other = rims[first + random_.bits() % std::min(neighbors, rims.size() - first)];
        return inward_past(other.point_past(other.share_nearest(gap_m)));
      }
      default:  // Aim past any second edge, to find slots in two layers.
        return inward_past(any_of(rims).point_past(random_.uniform()));
    }
  }

  // A cheap test that rules out most lines: those that miss every compartment's bounds, and those
  // that meet armor just before the first. Among long faces a whole line costs far more.
  bool is_shielded_from(const Segment& line, Vec3 heading) {
    double first = Box::endless;
    for (const Vitals& space : vitals_) {
      if (const auto inside = space.mesh.bounds().clip(line)) first = std::min(first, inside->from);
    }
    if (first == Box::endless) return true;
    const Vec3 entry_m = mix(line.from_m, line.to_m, first);
    return !probe_.crossings({entry_m - heading * last_stretch_m, entry_m + heading * touching_m})
                .empty();
  }

  // Follows the line through a point from outside the ship to its first armor, and records any gap.
  void follow(Vec3 through_m, Vec3 heading, bool is_gap) {
    if (heading == Vec3{}) return;
    const Vec3 reach_m = heading * length(bounds_.size_m());
    const Segment line{through_m - reach_m, through_m + reach_m};
    const bool is_shielded = is_shielded_from(line, heading);
    is_exhausted_ |= probe_.is_exhausted();
    if (is_shielded) return;
    const auto& armor = probe_.crossings(line);
    const double free = armor.empty() ? 1 : armor.front().along;
    const Segment open{line.from_m, mix(line.from_m, line.to_m, free)};
    for (std::size_t space = 0; space < vitals_.size(); ++space) {
      const auto known = gaps_.find(space);
      const std::size_t known_calibers =
          known == gaps_.end() ? 0 : known->second.fit.calibers_mm.size();
      const bool is_wide_open = known != gaps_.end() && known_calibers == calibers_.all_mm.size();
      if (is_wide_open && !is_gap) continue;
      if (!vitals_[space].mesh.bounds().clip(open)) continue;
      const auto inside = find_stretch_in(space, open);
      if (!inside) continue;
      // A line that was aimed at one edge may get in by another hole. The edge that is nearest to
      // the compartment is the likeliest to be the real gap.
      const double gap_to_space_m = is_gap ? length(inside->from_m - through_m) : Box::endless;
      const bool is_nearer = known == gaps_.end() || gap_to_space_m < known->second.gap_to_space_m;
      if (is_wide_open && !is_nearer) continue;
      const Vec3 end_m = mix(inside->from_m, inside->to_m, 0.5);
      if (!is_deep_in(vitals_[space].mesh, end_m)) continue;
      const Vec3 start_m =
          mix(line.from_m, line.to_m, bounds_.clip(line).value_or(Stretch{0, 1}).from);
      const std::optional<Fit> fit = calibers_.fit_along({start_m, end_m});
      probe_.charge_for_fit({start_m, end_m}, calibers_.largest_m());
      is_exhausted_ |= ++fit_tests_ > fit_tests_max || probe_.is_exhausted();
      // The gap that lets in the largest shell is the one to report.
      if (!fit || fit->calibers_mm.size() < known_calibers) continue;
      const bool passes_gap = is_gap && dot(end_m - through_m, heading) > 0;
      if (known == gaps_.end() || fit->calibers_mm.size() > known_calibers ||
          (passes_gap && is_nearer)) {
        gaps_[space] = passes_gap ? ArmorGap{{start_m, end_m}, through_m, gap_to_space_m, *fit}
                                  : ArmorGap{{start_m, end_m}, {}, Box::endless, *fit};
      }
    }
  }

  // Returns the first part of a path that is inside a compartment, unless it is too short to count.
  std::optional<Segment> find_stretch_in(std::size_t space, const Segment& path) {
    const auto& crossings = space_probes_[space].crossings(path);
    is_exhausted_ |= space_probes_[space].is_exhausted();
    if (crossings.empty()) return std::nullopt;
    const Segment inside{crossings[0].point_m,
                         crossings.size() > 1 ? crossings[1].point_m : path.to_m};
    if (length(inside.to_m - inside.from_m) < entry_depth_m) return std::nullopt;
    return inside;
  }

  const Calibers& calibers_;
  std::span<const Vitals> vitals_;
  Probe probe_;
  std::vector<Probe> space_probes_;
  std::size_t fit_tests_ = 0;
  bool is_exhausted_ = false;
  Box bounds_;
  Random random_{1, Purpose::dispersion, {}};
  std::vector<Vec3> targets_m_;  // Points inside the vital compartments.
  std::map<std::size_t, ArmorGap> gaps_;
};

}  // namespace

void check_armor_gaps(const Armor& armor, const Calibers& calibers, std::span<const Vitals> vitals,
                      std::span<const Vec3> cracks_m, Problems& problems) {
  if (vitals.empty()) return;
  ArmorGapFinder finder(armor, calibers, vitals);
  const std::optional<Vec3> gave_up_m = finder.search(find_rims(armor, cracks_m));
  if (gave_up_m) warn_of_unfinished_search("ways into the citadel", *gave_up_m, problems);
  for (const auto& [space, gap] : finder.gaps()) {
    const std::optional<double> width_mm = gap.fit.width_mm;
    problems.add(
        {Severity::warning,
         "way_in",
         fmt::format("a straight way into the citadel meets no armor: from {}{} to {} in "
                     "compartment {}{}{}; close the gap, or keep the compartment within the armor",
                     coordinates(gap.path.from_m),
                     gap.gap_m ? " past the edge at " + coordinates(*gap.gap_m) : "",
                     coordinates(gap.path.to_m), in_quotes(vitals[space].name),
                     width_mm ? fmt::format(", by a gap {:.3g} mm wide", *width_mm) : "",
                     calibers.describe(gap.fit)),
         gap.gap_m.value_or(gap.path.to_m),
         gap.fit,
         {},
         {},
         {gap.path.to_m},
         vitals[space].name});
  }
}

}  // namespace broadside
