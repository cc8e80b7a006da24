#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ballistics/aiming.hpp"
#include "server/battle/settings.hpp"
#include "server/battle/shells/armor_collider.hpp"

namespace broadside::bench {

// 24 ships under way, and an endless, repeatable supply of shells aimed at them.
class Scene {
 public:
  // Each shell starts `flight_s` short of a point on or near some ship, and `drop_m` above it.
  Scene(std::shared_ptr<const Catalog> catalog, const Rules& rules, double flight_s, double drop_m);

  const Catalog& catalog() const { return *catalog_; }
  const BattleSettings& settings() const { return settings_; }
  const ShellType& shell() const { return catalog_->shell_types[shell_type_]; }
  std::uint32_t shell_type() const { return shell_type_; }
  double flight_ticks() const { return flight_s_ * settings_.tick_hz; }

  std::vector<ArmorCollider> colliders(std::uint32_t tick) const;
  std::vector<FlightState> launches(std::uint32_t tick, std::size_t count) const;

 private:
  std::shared_ptr<const Catalog> catalog_;
  BattleSettings settings_;
  std::uint32_t shell_type_;
  double flight_s_;
  FlightState launch_;  // Heads toward +Z and arrives at the origin.
};

// One way of finding hits. A shell ends at its first plate, or at the sea.
class Implementation {
 public:
  virtual ~Implementation() = default;

  virtual void launch(std::uint32_t tick, std::span<const FlightState> shells) = 0;

  // The work that is timed: moves ships and shells on by a tick. Returns how many shells hit.
  virtual std::size_t step(std::uint32_t tick, std::span<const ArmorCollider> colliders) = 0;

  virtual std::size_t shells() const = 0;

  // How many segments have reached a ship's BVH, if it can tell.
  virtual std::uint64_t segments_tested() const { return 0; }
};

std::unique_ptr<Implementation> make_broadside(const Scene& scene);
std::unique_ptr<Implementation> make_tuned(const Scene& scene);
std::unique_ptr<Implementation> make_embree(const Scene& scene);
std::unique_ptr<Implementation> make_bullet(const Scene& scene);

}  // namespace broadside::bench
