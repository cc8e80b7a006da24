#include "server/battle/movement/border.hpp"

namespace broadside {

std::optional<double> turn_from_border(const Map& map, Vec3 position_m, Vec3 course,
                                       double zone_m) {
  // At less than 30° to the border, a ship would linger along it.
  constexpr double inward_share_min = 0.5;
  const auto inward_of = [&](double place_m, double size_m) {
    return std::abs(place_m) + zone_m >= size_m / 2 ? -std::copysign(1.0, place_m) : 0;
  };
  const Vec3 inward =
      direction({inward_of(position_m.x, map.size_x_m), 0, inward_of(position_m.z, map.size_z_m)});
  if (inward == Vec3{} || dot(course, inward) >= inward_share_min) return std::nullopt;
  return cross(course, inward).y < 0 ? -1 : 1;
}

Vec3 within_border(const Map& map, Vec3 position_m) {
  return {std::clamp(position_m.x, -map.size_x_m / 2, map.size_x_m / 2), position_m.y,
          std::clamp(position_m.z, -map.size_z_m / 2, map.size_z_m / 2)};
}

}  // namespace broadside
