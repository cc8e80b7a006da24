#include "server/battle/vision/smoke.hpp"

#include <algorithm>

#include "armor_meshes/openings/closest_point.hpp"

namespace broadside {
namespace {

Vec3 at_sea_level(Vec3 point_m) { return {point_m.x, 0, point_m.z}; }

}  // namespace

bool lay_smoke(const LaySmoke& order, Team team, const TickContext& context) {
  if (context.state.smoke.size() >= smoke_puffs_max) return false;
  const SmokePuff puff{at_sea_level(order.center_m), order.radius_m,
                       context.tick_start_s() + order.duration_s, team,
                       context.settings.fog_of_war ? Teams::only(team) : Teams::all()};
  context.state.smoke.push_back(puff);
  context.emit(sighting_of(puff));
  return true;
}

void remove_ended_smoke(const TickContext& context) {
  std::erase_if(context.state.smoke,
                [&](const SmokePuff& puff) { return puff.ends_s <= context.tick_start_s(); });
}

bool is_blocked_by_smoke(const Segment& sight, std::span<const SmokePuff> smoke) {
  const Segment level{at_sea_level(sight.from_m), at_sea_level(sight.to_m)};
  return std::ranges::any_of(smoke, [&](const SmokePuff& puff) {
    return distance_to_m(level, puff.center_m) <= puff.radius_m;
  });
}

}  // namespace broadside
