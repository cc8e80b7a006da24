#pragma once

#include <algorithm>
#include <memory>

#include "server/battle/catalog/catalog.hpp"

namespace broadside::test {

inline ShellType heavy_ap() {
  ShellType shell{.name = "heavy_ap",
                  .caliber_mm = 406,
                  .mass_kg = 1225,
                  .muzzle_speed_mps = 762,
                  .damage = 10000,
                  .fuze_delay_s = 0.01,
                  .fuze_threshold_mm = 10};
  ShellFigures& figures = shell.figures["arcade"] = {.drag_factor = 0.352};
  const auto keys = default_rules().ruleset->piercing_keys;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    figures.piercing[index] = keys[index].name == "krupp" ? 2520 : 6;
  }
  return shell;
}

inline ExactMesh walls_of(const Box& box) {
  const auto corner = [&](int bits) {
    return Vec3{(bits & 1) != 0 ? box.max_m.x : box.min_m.x,
                (bits & 2) != 0 ? box.max_m.y : box.min_m.y,
                (bits & 4) != 0 ? box.max_m.z : box.min_m.z};
  };
  std::vector<Triangle> triangles;
  for (const auto [across, u, v] : {std::array{1, 2, 4}, {2, 4, 1}, {4, 1, 2}}) {
    for (const int side : {0, across}) {
      triangles.push_back({{corner(side), corner(side + u), corner(side + u + v)}});
      triangles.push_back({{corner(side), corner(side + u + v), corner(side + v)}});
    }
  }
  return ExactMesh(triangles);
}

// One class of ship, "barge": a box that is all citadel, with two accurate guns. Two salvos sink
// it.
inline std::shared_ptr<const Catalog> barge_catalog(double reload_s = 4) {
  const Box hull{{-20, -8, -100}, {20, 20, 100}};
  const ShipClass barge{.name = "barge",
                        .hit_points = 40000,
                        .armor = walls_of(hull),
                        .plates = {{"side", 25}},
                        .compartments = {{.name = "hold",
                                          .kind = CompartmentKind::citadel,
                                          .box = hull,
                                          .volume_m3 = 224000}},
                        .handling = {.speed_max_mps = 15},
                        .batteries = {{.name = "main",
                                       .shell_types = {0},

                                       .reload_s = reload_s,
                                       .range_max_m = 23000}},
                        .turrets = {{.name = "A",
                                     .pivot_m = {0, 22, 0},
                                     .muzzles_m = {{-3, 22, 10}, {3, 22, 10}},
                                     .traverse_dps = 90,
                                     .armor = ExactMesh()}},
                        .extra_json = R"({"nation":"none"})"};
  return std::make_shared<const Catalog>(Catalog{{barge}, {heavy_ap()}});
}

}  // namespace broadside::test
