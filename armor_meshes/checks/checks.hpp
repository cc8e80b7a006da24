#pragma once

#include <span>
#include <string>
#include <vector>

#include "armor_meshes/checks/bodies.hpp"
#include "armor_meshes/checks/calibers.hpp"
#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/checks/topology.hpp"
#include "ballistics/plate.hpp"

// The checks for faults in a ship's armor. Each has a time budget proportional to the mesh's size,
// and warns if that was too little to finish.
namespace broadside {

// Two things closer than this are taken to touch. It exceeds a float's rounding error on any ship.
inline constexpr double touching_m = 5e-5;

struct Armor {
  const ExactMesh& mesh;
  std::span<const Plate> plates;
  Topology topology{mesh};
  Bodies bodies{mesh, topology};

  // Names the plates for a message: `plate "belt"`, or `plates "belt" and "deck"`.
  std::string name_plates(std::uint32_t face, std::uint32_t other_face) const;
  std::string name_plate(std::uint32_t face) const { return name_plates(face, face); }

  // The unit vector that leads out of a face across one of its sides, in its plane.
  Vec3 outward(const Side& side) const;
};

// A closed space that armor should shield from every side.
struct Vitals {
  std::string name;
  ExactMesh mesh;
};

void check_degenerate_faces(const Armor& armor, Problems& problems);
void check_doubled_faces(const Armor& armor, Problems& problems);
void check_slabs(const Armor& armor, Problems& problems);

// Checks for armor that lacks its mirror image across the plane x = 0.
void check_symmetry(const Armor& armor, Problems& problems);

// Checks for cracks and T-junctions that a shell could pass. Returns points that lie in the cracks.
std::vector<Vec3> check_seams(const Armor& armor, const Calibers& calibers, Problems& problems);

void check_armor_gaps(const Armor& armor, const Calibers& calibers, std::span<const Vitals> vitals,
                      std::span<const Vec3> cracks_m, Problems& problems);

// `sought` is in the plural: "doubled faces".
void warn_of_unfinished_search(std::string_view sought, Vec3 near_m, Problems& problems);

}  // namespace broadside
