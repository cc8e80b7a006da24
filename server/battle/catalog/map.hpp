#pragma once

#include <string>
#include <vector>

#include "broadside/ids.hpp"
#include "common/cached.hpp"
#include "server/battle/catalog/island.hpp"
#include "server/battle/geometry/coordinate_frame.hpp"

namespace broadside {

struct Spawn {
  Team team = no_team;
  Pose pose;
};

// A circle of sea that a team can capture.
struct Zone {
  std::string name;
  Vec3 center_m;
  double radius_m = 0;
};

// A rectangle of sea, with its spawns and islands.
struct Map {
  std::string name;
  double size_x_m = 0;  // The distance between the borders. The origin is the center.
  double size_z_m = 0;
  std::vector<Spawn> spawns;  // At least one for each team.
  std::vector<Island> islands;
  std::string extra_json;  // The studio's own [extra] table, for clients; empty if it has none.
  std::vector<Zone> zones;

  // Whether a point is at least this far inside the border.
  bool holds(Vec3 point_m, double margin_m = 0) const;

  // Whether there is land over a point, or a shore within this distance on both axes.
  bool is_near_land(Vec3 point_m, double distance_m) const;

  // The share of a segment that lies before it first meets land, if it does.
  std::optional<double> first_land(const Segment& segment) const;
  bool meets_land(const Segment& segment) const;

  // Visits each island whose bounds may overlap a box.
  void for_each_island_near(const Box& box, const auto& visit) const {
    island_boxes().for_each_overlapping(box, [&](std::uint32_t index) { visit(islands[index]); });
  }

  const BoxSet3d& island_boxes() const;  // It is worked out on first use.
  Cached<BoxSet3d> derived{};
};

}  // namespace broadside
