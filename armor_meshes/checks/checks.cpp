#include "armor_meshes/checks/checks.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace broadside {

std::string Armor::name_plates(std::uint32_t face, std::uint32_t other_face) const {
  const std::string& name = plates[mesh.triangle(face).plate].name;
  const std::string& other = plates[mesh.triangle(other_face).plate].name;
  if (name == other) return name.empty() ? "the unnamed plate" : "plate " + in_quotes(name);
  return fmt::format("plates {} and {}", in_quotes(name), in_quotes(other));
}

Vec3 Armor::outward(const Side& side) const {
  const auto [low_m, high_m] = topology.segment(side);
  return direction(cross(side.rising ? high_m - low_m : low_m - high_m,
                         area_vector_m2(mesh.triangle(side.face))));
}

void warn_of_unfinished_search(std::string_view sought, Vec3 near_m, Problems& problems) {
  problems.warn(
      "unfinished",
      fmt::format(
          "the search for {} gave up near {}, among faces so many, long or crowded that they "
          "would slow a battle too; use fewer and squarer ones",
          sought, coordinates(near_m)),
      near_m);
}

}  // namespace broadside
