#pragma once

#include <optional>
#include <span>

#include "armor_meshes/openings/openings.hpp"

// How a shell's line passes one free edge, and what lies on the other side of it.
namespace broadside {

// Faces whose planes are this near to each other lie in one plane.
inline constexpr double same_plane_m = 2e-5;

// Plates within 30° of each other overlap. A shell that meets one of them has met the pair.
inline constexpr double overlap_cosine = 0.866;

struct ShellLine {
  Segment segment;
  Vec3 heading;  // Of length 1.
  double width_m;
};

// An opening on the line, which may lie beyond the segment's ends.
struct OpeningCandidate {
  Opening opening;
  bool is_on_segment;
  bool is_in_plane;  // It lies in the plane of the plate at whose edge it was found.
  Segment span{};    // Otherwise, it lies between these two points of armor.
  Vec3 plate_normal{};
};

struct EdgePassage {
  struct Result {
    std::optional<OpeningCandidate> opening;
    bool is_unbounded = false;     // In the plate's plane, nothing lies across from the edge.
    bool may_lie_farther = false;  // A search with a longer reach could give another result.
  };

  // None if the line meets the plate itself, or passes the edge by more than its width.
  static std::optional<EdgePassage> of(const ExactMesh& mesh, const BoxTree::Item& edge,
                                       const ShellLine& line,
                                       std::span<const BoxTree::Item* const> edges_nearby);

  // Looks for armor on the far side of the line: first in the plate's plane, then anywhere.
  Result look_across(const ExactMesh& mesh, std::span<const PlateTraits> plates,
                     const ShellLine& line) const;

  OpeningCandidate opening_in_plane(const ShellLine& line, double width_m,
                                    std::uint32_t other_plate) const;

  std::uint32_t triangle;
  std::uint32_t plate;
  Vec3 normal;
  Vec3 along_edge;
  Vec3 outward;  // Square to the edge, in the plate's plane.

  // The line passes `point_m`, which is `offset_m` from the edge's `foot_m` along `across`.
  Vec3 foot_m;
  Vec3 point_m;
  Vec3 across;
  double offset_m;
  bool is_in_plane;  // The point is where the line crosses the plate's plane, not its nearest.
};

}  // namespace broadside
