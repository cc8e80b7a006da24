#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ballistics/rules.hpp"

namespace broadside {

inline constexpr double tick_hz_min = 5;
inline constexpr double tick_hz_max = 240;
inline constexpr double time_scale_min = 0.1;
inline constexpr double time_scale_max = 10;
inline constexpr std::uint32_t unlimited_ships = UINT32_MAX;

// The settings that are fixed when a battle starts.
struct BattleSettings {
  Rules rules = default_rules();
  double tick_hz = 30;
  double time_scale = 1;  // Seconds of shell time per second of match time.
  std::uint64_t seed = 1;
  std::uint32_t shells_max = 100'000;  // The most in flight at once. Further shots are refused.
  // Includes removed ships, which stay in the state, so that a ship's index is its id less 1. With
  // `unlimited_ships`, they stay only while something refers to them.
  std::uint32_t ships_max = 10'000;
  std::optional<std::uint32_t> map;  // An index into Catalog::maps. If unset, the sea is endless.
  bool fog_of_war = false;           // Without it, every team sees every ship.
  std::string mode = "sandbox";      // One of `mode_names`.
  double duration_s = 0;             // The time limit, from the start of the battle. 0 means none.

  // The match time at which a tick begins.
  double time_s(std::uint32_t tick) const { return tick / tick_hz; }
};

}  // namespace broadside
