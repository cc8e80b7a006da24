#pragma once

#include <optional>

#include "ballistics/shell_model.hpp"
#include "proto/messages.hpp"

namespace broadside {

inline Vec3 position_m(const v1::ShipState& ship) { return {ship.x_m(), ship.y_m(), ship.z_m()}; }

// Works out where one battery must aim, from what the server has told a player.
class Gunner {
 public:
  // None if the battery's first shell cannot be used under the match's rules.
  static std::optional<Gunner> for_battery(const v1::Battery& battery, const v1::Content& content,
                                           const v1::MatchSettings& settings);

  // Where the target will be when the shells get there, if it holds its course. None if that is
  // out of range.
  std::optional<Vec3> lead(const v1::ShipState& own, const v1::ShipState& target) const;

 private:
  Gunner(const FlightModel& flight, double muzzle_speed_mps, const v1::Battery& battery,
         double time_scale);

  FlightModel flight_;
  double muzzle_speed_mps_;
  double muzzle_height_m_;
  double range_max_m_;
  double time_scale_;
};

}  // namespace broadside
