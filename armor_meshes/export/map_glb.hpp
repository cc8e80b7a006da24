#pragma once

#include <span>
#include <string>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "broadside/ids.hpp"

namespace broadside {

// What the export of a map holds. Positions are in the world's frame.
struct MapModel {
  struct Spawn {
    Team team = no_team;
    Pose pose;
  };

  struct Zone {
    std::string name;
    Vec3 center_m;
    double radius_m = 0;
  };

  double size_x_m = 0;
  double size_z_m = 0;
  std::vector<std::span<const Triangle>> islands;
  std::vector<Spawn> spawns;
  std::vector<Zone> zones;
};

// The bytes of a GLB file with the nodes that docs/check.md lists.
std::string map_as_glb(const MapModel& map);

}  // namespace broadside
