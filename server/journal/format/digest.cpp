#include "server/journal/format/digest.hpp"

#include <algorithm>
#include <bit>

namespace broadside {
namespace {

constexpr std::size_t shells_sampled = 8;

class Digest {
 public:
  void add(auto... values) { (mix(values), ...); }
  std::uint32_t value() const { return static_cast<std::uint32_t>(sum_ >> 32); }

 private:
  // Each step is invertible, so one changed value always changes the sum.
  void mix(std::uint64_t word) { sum_ = (std::rotl(sum_, 29) ^ word) * 0x9E3779B97F4A7C15; }
  void mix(std::uint32_t word) { mix(std::uint64_t{word}); }
  void mix(double number) { mix(std::bit_cast<std::uint64_t>(number)); }
  void mix(Vec3 vector) { add(vector.x, vector.y, vector.z); }

  std::uint64_t sum_ = 1;
};

}  // namespace

std::uint32_t digest_state(const BattleState& state) {
  Digest digest;
  for (const Ship& ship : state.ships) {
    if (ship.removed) continue;
    digest.add(ship.pose.position_m, ship.pose.yaw_rad, ship.pose.roll_rad, ship.throttle,
               ship.rudder, ship.hit_points.value_or(0), ship.flooded_share,
               std::uint32_t{ship.exposure.seen_by.bits});
    for (const TurretState& turret : ship.turrets)
      digest.add(turret.turn_rad, turret.loaded_at_tick);
  }
  const std::uint64_t shells = state.shells.size();
  for (std::size_t i = 0; i < std::min<std::size_t>(shells, shells_sampled); ++i) {
    const Shell& shell = state.shells[(state.tick * shells_sampled + i) % shells];
    digest.add(shell.id, shell.leg.end.position_m, shell.deadline_s);
  }
  digest.add(shells, state.shells_fired, state.tick);
  return digest.value();
}

}  // namespace broadside
