#pragma once

#include <algorithm>
#include <vector>

#include "server/bots/compass.hpp"
#include "server/bots/steering/navigator.hpp"

// Constructed views. The bot's ship is at the origin, heading toward +Z.
namespace broadside::bots {

inline const Profile battleship{.length_m = 260,
                                .beam_m = 34,
                                .height_m = 40,
                                .speed_max_mps = 15,
                                .turning_radius_m = 800,
                                .rudder_shift_s = 12,
                                .caliber_mm = 406,
                                .reach_m = 23000,
                                .arcs = {{-145, 145}, {-145, 145}, {35, 325}},
                                .acceleration_mps2 = 0.4,
                                .detection_m = 15000};
inline const Profile destroyer{.length_m = 115,
                               .beam_m = 12,
                               .speed_max_mps = 19,
                               .turning_radius_m = 480,
                               .rudder_shift_s = 4,
                               .caliber_mm = 127,
                               .reach_m = 13000,
                               .acceleration_mps2 = 1,
                               .detection_m = 7000,
                               .smoke_firing_detection_m = 3000,
                               .torpedo_range_m = 9000};

inline ObservedShip ship_at(Vec3 position_m, double yaw_deg, const Profile& profile = battleship) {
  return {.profile = &profile,
          .position_m = position_m,
          .velocity_mps = unit(yaw_deg) * profile.speed_max_mps,
          .yaw_deg = yaw_deg};
}

inline WorldView alone() { return {.own = ship_at({}, 0)}; }

inline std::shared_ptr<const Chart> shared_chart(const Chart& chart) {
  return std::make_shared<Chart>(chart);
}

inline Shore square_island(Vec3 middle_m, double half_m, double height_m = 100) {
  return {std::vector{middle_m + Vec3{half_m, 0, half_m}, middle_m + Vec3{-half_m, 0, half_m},
                      middle_m + Vec3{-half_m, 0, -half_m}, middle_m + Vec3{half_m, 0, -half_m}},
          height_m};
}

// Simulates one second of steering, at constant speed and with rudder lag.
inline void sail(ObservedShip& ship, Helm helm) {
  const double speed_mps = length(ship.velocity_mps);
  const double rate_max_dps = degrees(speed_mps / ship.profile->turning_radius_m);
  const double change_dps = rate_max_dps / ship.profile->rudder_shift_s;
  ship.yaw_rate_dps = std::clamp(-helm.rudder * rate_max_dps, ship.yaw_rate_dps - change_dps,
                                 ship.yaw_rate_dps + change_dps);
  ship.yaw_deg += ship.yaw_rate_dps;
  ship.velocity_mps = unit(ship.yaw_deg) * speed_mps;
  ship.position_m = ship.position_m + ship.velocity_mps;
}

}  // namespace broadside::bots
