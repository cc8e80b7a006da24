#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/bots/weapons/aim_solver.hpp"
#include "server/bots/weapons/mount.hpp"

namespace broadside::bots {

// Controls one battery of guns. It picks the target and the shell, aims, and fires.
class Gunner {
 public:
  // The content must outlive the gunner. It holds fire until `first_salvo_s`.
  Gunner(const v1::Content& content, const v1::MatchSettings& settings,
         const v1::ShipClass& ship_class, std::uint32_t battery, double range_scale,
         double first_salvo_s, std::uint64_t seed);

  // Adds at most one order. With no target, it turns the guns toward `expected_m`.
  void command(const WorldView& world, const v1::ShipState& own, Vec3 expected_m, bool may_fire,
               std::vector<v1::Order>& orders);

  // Makes this ship the first choice whenever there is a clear shot at it. 0 means none.
  void prefer(std::uint32_t ship_id) { preferred_id_ = ship_id; }

  // Returns the target of the last `command`, or 0 if there was no clear shot.
  std::uint32_t target_id() const { return target_id_; }

 private:
  struct Ammunition {
    const v1::ShellType* shell;
    AimSolver aim_solver;
  };

  struct Shot {
    std::uint32_t target_id;
    const v1::ShellType* shell;
    Vec3 aim_point_m;
  };

  std::optional<Shot> best_shot(const WorldView& world);
  Ammunition& ammunition_for(const WorldView& world, const ObservedShip& target);
  double priority(const WorldView& world, const ObservedShip& target) const;
  void train(const WorldView& world, Vec3 point_m, double slack_deg,
             std::vector<v1::Order>& orders);

  std::uint32_t battery_;
  std::uint64_t seed_;
  double reach_m_;
  double on_target_deg_;
  double gravity_mps2_;
  std::vector<Ammunition> ammunition_types_;
  std::vector<Mount> mounts_;

  std::uint32_t target_id_ = 0;
  std::uint32_t preferred_id_ = 0;
  std::optional<Vec3> aim_point_m_;  // The aim point of the last order.
  double hold_until_s_;
};

}  // namespace broadside::bots
