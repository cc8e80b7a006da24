#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ballistics/vec3.hpp"
#include "proto/messages.hpp"

// What guns and torpedo tubes have in common.
namespace broadside::bots {

// A ship keeps turning while an order is in transit, so bots use only this much of the server's
// tolerance.
inline constexpr double on_target_share = 0.6;

// One turret of the bot's ship.
struct Mount {
  const v1::Turret* turret;
  int index;                            // An index into the ship's turrets.
  std::optional<std::uint32_t> module;  // An index into the ship's compartments.

  // Whether the snapshot has the turret, and it is not out of action. The next two require this.
  bool works(const v1::ShipState& own) const;
  double bearing_deg(const v1::ShipState& own) const;
  bool is_on_target(const v1::ShipState& own, Vec3 aim_point_m, double tolerance_deg) const;

  // Whether the ship itself is in the line of fire.
  bool is_blind(double toward_deg, double elevation_deg) const;
};

// The class must outlive the mounts.
std::vector<Mount> mounts_of(const v1::ShipClass& ship_class, std::uint32_t battery);

bool is_manned_guns(const v1::Battery& battery);
bool has_tubes_left(const v1::ShipClass& ship_class, const v1::ShipState& own);

// Returns null if the content lacks it.
const v1::ShellType* default_shell(const v1::Battery& battery, const v1::Content& content);

v1::Order aim_order(std::uint32_t battery, Vec3 point_m);
v1::Order fire_order(std::uint32_t battery, const v1::ShellType& shell, Vec3 point_m);

}  // namespace broadside::bots
