#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "ballistics/plate.hpp"

namespace broadside {

// Lines to draw beside the armor, as one object.
struct Polyline {
  std::string name;
  std::vector<Segment> segments;
};

// Returns linear RGB from 0 to 1. Thicker plates are lighter, so the scale also works without color
// vision.
std::array<double, 3> thickness_color(double thickness_mm);

// The bytes of a GLB file with an object and a material for each plate. The material's extras hold
// the plate's figures, so the file imports as the same armor, rounded to floats.
std::string armor_as_glb(const ExactMesh& armor, std::span<const Plate> plates,
                         std::span<const Polyline> traces = {});

}  // namespace broadside
