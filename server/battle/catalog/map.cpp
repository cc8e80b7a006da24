#include "server/battle/catalog/map.hpp"

namespace broadside {

bool Map::holds(Vec3 point_m, double margin_m) const {
  return std::abs(point_m.x) + margin_m <= size_x_m / 2 &&
         std::abs(point_m.z) + margin_m <= size_z_m / 2;
}

bool Map::is_near_land(Vec3 point_m, double distance_m) const {
  point_m.y = 0;
  const Box around = Box{point_m, point_m}.padded(distance_m);
  std::vector<Segment> shore;
  for (const Island& island : islands) {
    const double top_m = island.bounds().max_m.y;
    if (top_m > 0 && island.first_crossing({point_m, point_m + Vec3{0, top_m + 1, 0}})) return true;
    if (!island.bounds().overlaps(around)) continue;
    for (const Island::Tile& tile : island.tiles()) tile.find_shore(around, shore);
  }
  return std::ranges::any_of(shore,
                             [&](const Segment& piece) { return around.clip(piece).has_value(); });
}

std::optional<double> Map::first_land(const Segment& segment) const {
  std::optional<double> first;
  for_each_island_near(bounds_of(segment), [&](const Island& island) {
    if (const auto along = island.first_crossing(segment))
      first = std::min(*along, first.value_or(1));
  });
  return first;
}

bool Map::meets_land(const Segment& segment) const {
  bool is_met = false;
  for_each_island_near(bounds_of(segment), [&](const Island& island) {
    is_met = is_met || island.is_crossed_by(segment);
  });
  return is_met;
}

const BoxSet3d& Map::island_boxes() const {
  return derived.get([this] {
    auto boxes = std::make_shared<BoxSet3d>();
    for (const Island& island : islands) boxes->add(island.bounds().padded(4 * grid_m));
    return boxes;
  });
}

}  // namespace broadside
