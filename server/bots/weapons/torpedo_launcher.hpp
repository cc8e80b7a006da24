#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/bots/perception/world_view.hpp"
#include "server/bots/weapons/mount.hpp"

namespace broadside::bots {

// Returns where a torpedo from a point meets a ship that holds its course, if it can catch it.
std::optional<Vec3> intercept_m(Vec3 from_m, double speed_mps, const ObservedShip& target);

// Controls one battery of torpedo tubes. It picks the target, aims, and launches.
class TorpedoLauncher {
 public:
  // The content must outlive the launcher.
  TorpedoLauncher(const v1::Content& content, const v1::MatchSettings& settings,
                  const v1::ShipClass& ship_class, std::uint32_t battery);

  // Adds at most one order. It launches at `preferred_id` if it can.
  void command(const WorldView& world, const v1::ShipState& own, std::uint32_t preferred_id,
               std::vector<v1::Order>& orders);

  // Returns the heading of the launch that the last `command` was waiting to make.
  std::optional<double> launch_deg() const { return launch_deg_; }

 private:
  std::optional<Vec3> best_aim_point(const WorldView& world, std::uint32_t preferred_id) const;
  bool is_clear(const WorldView& world, Vec3 aim_point_m) const;

  std::uint32_t battery_;
  const v1::ShellType* torpedo_;
  std::vector<Mount> mounts_;
  double on_target_deg_;
  double fan_slope_ = 0;  // The fan's half width, as a share of the distance run.

  std::optional<double> launch_deg_;
  std::optional<Vec3> aim_point_m_;  // The aim point of the last order.
  double hold_until_s_ = 0;
};

}  // namespace broadside::bots
