#include "server/battle/movement/coast.hpp"

namespace broadside {

Coast::Coast(std::span<const Island> islands) {
  grid_.reset(2 * Island::tile_m);
  for (const Island& island : islands) {
    for (const Island::Tile& tile : island.tiles()) {
      if (tile.shore.empty()) continue;
      grid_.add(tile.bounds.center_m(), static_cast<std::uint32_t>(tiles_.size()));
      tiles_.push_back(&tile);
    }
  }
  grid_.sort();
}

std::vector<Segment> Coast::within(const Disc& disc) const {
  const Vec3 center_m{disc.center_m.x, 0, disc.center_m.z};
  const Box box = Box{center_m, center_m}.padded(disc.radius_m);
  std::vector<Segment> found;
  grid_.any_near(center_m, disc.radius_m + Island::tile_m / 2 + 1, [&](std::uint32_t index) {
    tiles_[index]->find_shore(box, found);
    return false;
  });
  return found;
}

}  // namespace broadside
