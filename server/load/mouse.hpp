#pragma once

#include <cstdint>
#include <optional>

#include "ballistics/vec3.hpp"
#include "proto/messages.hpp"

namespace broadside {

// The point that a player's mouse aims at. It follows the target, or sweeps if there is none.
class Mouse {
 public:
  // Moves to where an order aims or fires, if that is for the first battery in use.
  void follow(const v1::Order& order);

  // Sets the velocity of the target, or that there is none.
  void track(std::optional<Vec3> velocity_mps) { velocity_mps_ = velocity_mps; }

  // Returns an `aim`, once there is a point. The share, from 0 to 1, gives the hand's tremor.
  std::optional<v1::Order> move(double now_s, double random_share);

 private:
  std::optional<std::uint32_t> battery_;
  Vec3 point_m_;
  std::optional<Vec3> velocity_mps_;
  std::optional<double> moved_s_;
  double sweep_s_ = 0;
};

}  // namespace broadside
