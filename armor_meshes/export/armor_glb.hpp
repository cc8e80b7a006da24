#pragma once

#include <array>
#include <cstddef>
#include <optional>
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

// What the export of a ship holds. Positions are in the ship's frame, with the turrets at rest.
struct ShipModel {
  struct Turret {
    std::string name;
    std::string battery;
    Vec3 pivot_m;
    double rest_rad = 0;
    std::vector<Vec3> muzzles_m;
    ExactMesh armor;
    std::optional<double> traverse_dps;
    std::optional<std::array<double, 2>> arc_deg;  // Bearings from the bow, as in a ship file.
    std::optional<std::array<double, 2>> elevation_deg;
  };

  struct Compartment {
    std::string name;
    std::string kind;
    Box box;  // Its shape, unless it has a mesh.
    std::optional<ExactMesh> mesh;
    std::optional<std::size_t> turret;  // The index of the turret that it turns with.
    std::optional<double> hit_points;
    std::optional<double> module_hit_points;
  };

  ExactMesh hull;
  std::vector<Plate> plates;
  std::vector<Turret> turrets;
  std::vector<Compartment> compartments;
  std::vector<Polyline> traces;
};

// Returns linear RGB from 0 to 1. Thicker plates are lighter, so the scale also works without color
// vision.
std::array<double, 3> thickness_color(double thickness_mm);

// The bytes of a GLB file with the nodes that docs/check.md lists. Each plate's material has its
// figures as extras, so the file imports as the same armor, rounded to floats.
std::string ship_as_glb(const ShipModel& ship);

}  // namespace broadside
