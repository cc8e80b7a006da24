#include "armor_meshes/openings/edge_passage.hpp"

#include "armor_meshes/openings/closest_point.hpp"

namespace broadside {
namespace {

// The exact test snaps segments to its grid, so this near to an edge it may go either way.
constexpr double snap_m = 2 * grid_m;

// Plates nearer together than this meet, and there is no opening between them.
constexpr double touch_m = 1e-8;

// Edges that come this near to each other are one outline, with a hairline cut in it.
constexpr double hairline_m = 2e-3;

// Whether armor lies where the line crosses a plane.
bool meets_armor_in_plane(const ExactMesh& mesh, const ShellLine& line, Vec3 origin_m,
                          Vec3 normal) {
  const double closing = dot(line.heading, normal);
  if (std::abs(closing) < 1e-6) return false;
  const Vec3 from_m = line.segment.from_m;
  const Vec3 at_m = from_m + line.heading * (dot(origin_m - from_m, normal) / closing);
  return mesh.count_crossings({at_m - normal * same_plane_m, at_m + normal * same_plane_m}) > 0;
}

// A corner stands for the outline only for points that are nearer to it than to its edges.
bool is_nearest_on_outline(Vec3 corner_m, Vec3 point_m,
                           std::span<const BoxTree::Item* const> edges) {
  return std::ranges::none_of(edges, [&](const BoxTree::Item* edge) {
    return distance_to_m(edge->segment, corner_m) < hairline_m &&
           distance_to_m(edge->segment, point_m) < length(point_m - corner_m) - hairline_m;
  });
}

// Where a triangle crosses the plane that holds the line and the edge's foot.
struct Section {
  Triangle triangle;
  Vec3 normal;
  Segment segment;
};

std::optional<Segment> cut_by_plane(const Triangle& triangle, Vec3 origin_m, Vec3 normal) {
  std::optional<Segment> section;
  for (int i = 0; i < 3; ++i) {
    const Vec3 from_m = triangle.corners_m[i];
    const Vec3 to_m = triangle.corners_m[(i + 1) % 3];
    const double from_height_m = dot(from_m - origin_m, normal);
    const double to_height_m = dot(to_m - origin_m, normal);
    if ((from_height_m > 0) == (to_height_m > 0)) continue;
    const Vec3 at_m = mix(from_m, to_m, from_height_m / (from_height_m - to_height_m));
    section = Segment{section ? section->from_m : at_m, at_m};
  }
  return section;
}

// The search, in the plane that holds the line and the edge's foot.
class CrossSection {
 public:
  CrossSection(const ExactMesh& mesh, const EdgePassage& passage, const ShellLine& line,
               std::span<const PlateTraits> plates, double reach_m)
      : mesh_(mesh),
        plates_(plates),
        reach_m_(reach_m),
        passage_(passage),
        line_(line),
        plane_normal_(cross(passage.across, line.heading)) {
    thread_local std::vector<std::uint32_t> nearby;
    mesh.find_near(Box{passage.foot_m, passage.foot_m}.padded(reach_m), nearby);
    for (const std::uint32_t index : nearby) {
      if (index == passage.triangle) continue;
      const Triangle triangle = mesh.triangle(index);
      const auto segment = cut_by_plane(triangle, passage.foot_m, plane_normal_);
      if (!segment) continue;
      const Section section{triangle, normal_of(triangle), *segment};
      // A solid plate's own side does not stand in the opening beside it.
      if (plates[passage.plate].is_solid && triangle.plate == passage.plate &&
          touches_foot(section) && !is_coplanar(section)) {
        continue;
      }
      sections_.push_back(section);
    }
  }

  // Follows the plate's plane outward from the edge, to the partner that makes the thickest pair.
  // Other armor that begins short of the line leaves no opening, unless it is thinner than that
  // pair, or the plate itself goes on behind it.
  EdgePassage::Result search_in_plane() const {
    const Triangle* partner = nullptr;
    double partner_m = 0;
    double pair_mm = 0;
    std::optional<double> cover_mm;
    for (const Section& section : sections_) {
      const std::optional<Stretch> span_m = span_in_plane_m(section);
      if (!span_m || span_m->to < -snap_m || span_m->from >= reach_m_) continue;
      if (span_m->to <= touch_m && (is_coplanar(section) || has_foot_as_corner(section))) continue;
      const double thickness_mm = plates_[section.triangle.plate].thickness_mm;
      if (span_m->from <= touch_m || span_m->from < passage_.offset_m - snap_m) {
        if (section.triangle.plate == passage_.plate) return {};
        cover_mm = std::max(cover_mm.value_or(0), thickness_mm);
        continue;
      }
      const double thinner_mm = std::min(thickness_mm, plates_[passage_.plate].thickness_mm);
      if (partner == nullptr || thinner_mm > pair_mm ||
          (thinner_mm == pair_mm && span_m->from < partner_m)) {
        partner = &section.triangle;
        partner_m = span_m->from;
        pair_mm = thinner_mm;
      }
    }
    if (partner == nullptr) return {.is_unbounded = !cover_mm, .may_lie_farther = true};
    if (cover_mm && *cover_mm >= pair_mm && partner->plate != passage_.plate) return {};
    const double width_m = std::min(partner_m, distance_to_m(*partner, passage_.foot_m));
    return {.opening = passage_.opening_in_plane(line_, width_m, partner->plate),
            .may_lie_farther = pair_mm < plates_[passage_.plate].thickness_mm};
  }

  // Takes the armor that is nearest to the edge, if the line passes between the two.
  std::optional<OpeningCandidate> search_in_space() const {
    const Section* nearest = nullptr;
    Vec3 chord_m;
    for (const Section& section : sections_) {
      if (is_coplanar(section) || has_foot_as_corner(section)) continue;
      if (touches_foot(section)) return std::nullopt;
      const Vec3 to_m = closest_point_m(section.segment, passage_.foot_m) - passage_.foot_m;
      if (nearest != nullptr && length(to_m) >= length(chord_m)) continue;
      if (!lies_across(section, to_m)) continue;
      nearest = &section;
      chord_m = to_m;
    }
    if (nearest == nullptr) return std::nullopt;
    const Vec3 foot_m = passage_.foot_m;
    const double far_side_m = across_m(foot_m + chord_m);
    const double width_m = distance_to_m(nearest->triangle, foot_m);
    if (far_side_m <= touch_m || far_side_m < passage_.offset_m - snap_m ||
        width_m >= line_.width_m) {
      return std::nullopt;
    }
    const Vec3 margin_m = direction(chord_m) * (2 * same_plane_m);
    if (length(chord_m) > 4 * same_plane_m &&
        mesh_.count_crossings({foot_m + margin_m, foot_m + chord_m - margin_m}) > 0) {
      return std::nullopt;
    }

    const Vec3 point_m = foot_m + chord_m * (passage_.offset_m / far_side_m);
    const Vec3 run_m = line_.segment.to_m - line_.segment.from_m;
    const double along = dot(point_m - line_.segment.from_m, run_m) / dot(run_m, run_m);
    const Crossing crossing{
        along,          point_m, opening_normal(direction(chord_m)), passage_.triangle,
        passage_.plate, true};
    return {{{crossing, width_m, {passage_.plate, nearest->triangle.plate}},
             along > 0 && along <= 1,
             false,
             {foot_m, foot_m + chord_m},
             passage_.normal}};
  }

 private:
  // How far a point of the plane is from the foot, toward the line and not counting along it.
  double across_m(Vec3 point_m) const {
    return dot(cross(point_m - passage_.foot_m, line_.heading), plane_normal_) /
           dot(plane_normal_, plane_normal_);
  }

  double height_m(Vec3 point_m) const { return dot(point_m - passage_.foot_m, passage_.normal); }

  bool is_coplanar(const Section& section) const {
    return std::abs(height_m(section.segment.from_m)) <= same_plane_m &&
           std::abs(height_m(section.segment.to_m)) <= same_plane_m &&
           std::abs(dot(section.normal, passage_.normal)) > overlap_cosine;
  }

  bool touches_foot(const Section& section) const {
    return distance_to_m(section.segment, passage_.foot_m) <= snap_m;
  }

  bool has_foot_as_corner(const Section& section) const {
    return std::ranges::count(section.triangle.corners_m, passage_.foot_m) > 0;
  }

  // The part of a section that is in the plate's plane, as distances across from the foot.
  std::optional<Stretch> span_in_plane_m(const Section& section) const {
    const auto& [from_m, to_m] = section.segment;
    if (is_coplanar(section)) {
      const double a_m = dot(from_m - passage_.foot_m, passage_.across);
      const double b_m = dot(to_m - passage_.foot_m, passage_.across);
      return Stretch{std::min(a_m, b_m), std::max(a_m, b_m)};
    }
    const double first_m = height_m(from_m);
    const double second_m = height_m(to_m);
    if (std::min(first_m, second_m) > same_plane_m || std::max(first_m, second_m) < -same_plane_m) {
      return std::nullopt;
    }
    const double share =
        first_m == second_m ? 0 : std::clamp(first_m / (first_m - second_m), 0.0, 1.0);
    const double at_m = dot(mix(from_m, to_m, share) - passage_.foot_m, passage_.across);
    return Stretch{at_m, at_m};
  }

  // Whether a section lies across the gap from the edge. It does not if it is back over the plate,
  // if the edge runs toward it and not past it, or if it overlaps the plate and the line meets it.
  bool lies_across(const Section& section, Vec3 chord_m) const {
    if (dot(chord_m, passage_.outward) < -0.5 * length(chord_m)) return false;
    if (std::abs(dot(section.normal, passage_.along_edge)) > 0.7) return false;
    return std::abs(dot(section.normal, passage_.normal)) < overlap_cosine ||
           !meets_armor_in_plane(mesh_, line_, section.segment.from_m, section.normal);
  }

  // The normal of the surface that spans the opening, on the side that the line comes from. An
  // opening that lies within 10° of the plate takes the plate's own.
  Vec3 opening_normal(Vec3 chord) const {
    Vec3 normal = cross(passage_.along_edge, chord);
    if (length(normal) < 0.3) normal = line_.heading - chord * dot(line_.heading, chord);
    if (std::abs(dot(chord, passage_.normal)) < 0.17) normal = passage_.normal;
    return direction(dot(normal, line_.heading) > 0 ? -normal : normal);
  }

  const ExactMesh& mesh_;
  std::span<const PlateTraits> plates_;
  double reach_m_;
  const EdgePassage& passage_;
  const ShellLine& line_;
  Vec3 plane_normal_;
  std::vector<Section> sections_;
};

// Pieces of a plate that meet without sharing their corners are snapped up to a micron apart. A
// line through such a seam has armor all around it.
bool is_in_seam(const ExactMesh& mesh, const EdgePassage& passage) {
  if (!passage.is_in_plane || length(passage.point_m - passage.foot_m) > snap_m) return false;
  const Vec3 depth_m = passage.normal * same_plane_m;
  const std::array<std::array<double, 2>, 4> around{{{3, 2}, {-2, 3}, {-3, -2}, {2, -3}}};
  return std::ranges::all_of(around, [&](std::array<double, 2> way) {
    const Vec3 at_m =
        passage.point_m + (passage.outward * way[0] + passage.along_edge * way[1]) * same_plane_m;
    return mesh.count_crossings({at_m - depth_m, at_m + depth_m}) > 0;
  });
}

}  // namespace

std::optional<EdgePassage> EdgePassage::of(const ExactMesh& mesh, const BoxTree::Item& edge,
                                           const ShellLine& line,
                                           std::span<const BoxTree::Item* const> edges_nearby) {
  const Vec3 from_m = line.segment.from_m;
  const Vec3 nearest_foot_m = closest_to_line_m(edge.segment, from_m, line.heading);
  const Vec3 nearest_m = from_m + line.heading * dot(nearest_foot_m - from_m, line.heading);
  if (length(nearest_m - nearest_foot_m) >= line.width_m) return std::nullopt;

  const Triangle triangle = mesh.triangle(edge.number);
  EdgePassage passage{.triangle = edge.number,
                      .plate = triangle.plate,
                      .normal = normal_of(triangle),
                      .along_edge = direction(edge.segment.to_m - edge.segment.from_m)};
  passage.outward = cross(passage.along_edge, passage.normal);

  const double closing = dot(line.heading, passage.normal);
  if (std::abs(closing) > 1e-6) {
    passage.point_m =
        from_m + line.heading * (dot(edge.segment.from_m - from_m, passage.normal) / closing);
    passage.foot_m = closest_point_m(edge.segment, passage.point_m);
    passage.is_in_plane = length(passage.point_m - passage.foot_m) < line.width_m;
  }
  if (!passage.is_in_plane) {
    passage.point_m = nearest_m;
    passage.foot_m = nearest_foot_m;
  }
  const Vec3 offset_m = passage.point_m - passage.foot_m;
  const bool is_corner =
      passage.foot_m == edge.segment.from_m || passage.foot_m == edge.segment.to_m;
  const bool is_square = passage.is_in_plane && (!is_corner || length(offset_m) <= snap_m);
  passage.across = is_square ? passage.outward : direction(offset_m);
  passage.offset_m = dot(offset_m, passage.across);

  const bool misses_plate =
      passage.is_in_plane ? dot(offset_m, passage.outward) >= -snap_m
                          : passage.offset_m > snap_m &&
                                !meets_armor_in_plane(mesh, line, passage.foot_m, passage.normal);
  if (!misses_plate ||
      (is_corner && !is_nearest_on_outline(passage.foot_m, passage.point_m, edges_nearby))) {
    return std::nullopt;
  }
  return passage;
}

EdgePassage::Result EdgePassage::look_across(const ExactMesh& mesh,
                                             std::span<const PlateTraits> plates,
                                             const ShellLine& line) const {
  const bool is_solid = plates[plate].is_solid;
  if (is_solid && (!is_in_plane || dot(line.heading, normal) > 0)) return {};
  // Most searches end close to the edge, where there are few triangles to look at.
  if (const double near_m = 2 * offset_m + line.width_m / 16;
      is_in_plane && near_m < line.width_m / 2) {
    const Result near = CrossSection(mesh, *this, line, plates, near_m).search_in_plane();
    if (near.opening && !near.may_lie_farther) return near;
    if (!near.may_lie_farther && length(point_m - foot_m) > snap_m) return near;
  }
  const CrossSection section(mesh, *this, line, plates, line.width_m);
  Result result = is_in_plane ? section.search_in_plane() : Result{};
  result.is_unbounded &= !is_solid;
  if (result.opening || is_solid) return result;
  if (is_in_seam(mesh, *this)) {
    result.opening = opening_in_plane(line, 0, plate);
  } else if (result.is_unbounded || !is_in_plane) {
    result.opening = section.search_in_space();
  }
  return result;
}

OpeningCandidate EdgePassage::opening_in_plane(const ShellLine& line, double width_m,
                                               std::uint32_t other_plate) const {
  // The ends' heights decide, so that of two segments that share an end, one has the opening.
  const double from_height_m = dot(line.segment.from_m - foot_m, normal);
  const double to_height_m = dot(line.segment.to_m - foot_m, normal);
  const Crossing crossing{from_height_m / (from_height_m - to_height_m),
                          point_m,
                          dot(line.heading, normal) > 0 ? -normal : normal,
                          triangle,
                          plate,
                          true};
  return {{crossing, width_m, {plate, other_plate}},
          (from_height_m > touch_m) != (to_height_m > touch_m),
          true};
}

}  // namespace broadside
