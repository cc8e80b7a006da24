#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "server/analysis/check/ship_check.hpp"
#include "server/analysis/scenario/run_scenario.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"
#include "tests/support/shapes.hpp"

namespace broadside::test {

inline constexpr std::string_view any_plates = "plates.'*' = 10\n";

// An object of an OBJ file, in which no two faces share a vertex.
inline std::string object(std::string_view name, const Triangles& triangles) {
  std::string text = fmt::format("o {}\n", name);
  for (const Triangle& triangle : triangles) {
    for (const auto [x, y, z] : triangle.corners_m) text += fmt::format("v {} {} {}\n", x, y, z);
    text += "f -3 -2 -1\n";
  }
  return text;
}

// Upright, and facing ±X.
inline Triangles side(double x_m, double from_z_m, double to_z_m, double from_y_m = -5,
                      double to_y_m = 5) {
  return quad({x_m, (from_y_m + to_y_m) / 2, (from_z_m + to_z_m) / 2},
              {0, (to_y_m - from_y_m) / 2, 0}, {0, 0, (to_z_m - from_z_m) / 2});
}

class Check : public testing::Test {
 protected:
  std::string write_ship(std::string_view obj, std::string_view toml) const {
    dir.write("ship.obj", obj);
    return dir.write("ship.toml", fmt::format("mesh = 'ship.obj'\n{}", toml)).string();
  }

  ShipCheck check(std::string_view obj, std::string_view toml = any_plates) const {
    return check_ship(write_ship(obj, toml), content, {});
  }

  std::vector<std::string_view> kinds(const Triangles& armor,
                                      std::string_view toml = any_plates) const {
    return kinds(check(object("armor", armor), toml));
  }

  static std::vector<std::string_view> kinds(const ShipCheck& check) {
    std::vector<std::string_view> found;
    found.reserve(check.problems.size());
    for (const Problem& problem : check.problems) found.push_back(problem.kind);
    return found;
  }

  // A shell too strong for any plate here, fired at the ship last written.
  Scenario scenario(Vec3 from_m, Vec3 velocity_mps, std::string_view ship_keys = "") const {
    dir.write("ap.toml", ap_shell);
    const std::string text = fmt::format(
        "[[ship]]\nclass = 'ship.toml'\nposition_m = [0, 100, 0]\n{}\n[[shot]]\nshell = "
        "'ap.toml'\nfrom_m = [{}, {}, {}]\nvelocity_mps = [{}, {}, {}]",
        ship_keys, from_m.x, from_m.y + 100, from_m.z, velocity_mps.x, velocity_mps.y,
        velocity_mps.z);
    return read_scenario_file(dir.write("shot.toml", text), {});
  }

  static std::vector<Vec3> hits_m(const Scenario& scenario) {
    std::vector<Vec3> points_m;
    run_scenario(scenario, [&](std::span<const Event> events, const Battle&) {
      for (const Event& event : events) {
        if (const auto* hit = std::get_if<PlateHit>(&event.what))
          points_m.push_back(hit->ship_point_m);
      }
    });
    return points_m;
  }

  // The x of each hit by a level shot from one side.
  std::vector<double> hits_x_m(double from_side, double z_m = 1, double drift_mps = 0) const {
    std::vector<double> found;
    for (const Vec3 hit_m : hits_m(scenario({10 * from_side, 0, z_m - drift_mps / 70},
                                            {-700 * from_side, 0, drift_mps}))) {
      found.push_back(std::round(hit_m.x * 1000) / 1000);
    }
    return found;
  }

  ScratchDir dir;
  ContentSource content;  // The bundled shells are of 127, 150, 155, 203, 380, 406 and 460 mm.
};

}  // namespace broadside::test
