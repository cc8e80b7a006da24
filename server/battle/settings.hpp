#pragma once

#include <cstdint>
#include <optional>

#include "ballistics/rules.hpp"

namespace broadside {

inline constexpr double tick_hz_min = 5;
inline constexpr double tick_hz_max = 240;
inline constexpr double time_scale_min = 0.1;
inline constexpr double time_scale_max = 10;

// What is fixed when a match begins.
struct BattleSettings {
  Rules rules = default_rules();
  double tick_hz = 30;
  double time_scale = 1;  // Seconds of shell time to each second of the match.
  std::uint64_t seed = 1;
  std::uint32_t shells_max = 100'000;  // In flight at once. Further shots are refused.
  std::uint32_t ships_max = 10'000;    // In all: even a removed ship keeps its place in the state.
  std::optional<std::uint32_t> map;    // An index into Catalog::maps. Without one, an endless sea.
  bool fog_of_war = false;             // Without it, every team sees every ship.

  // The match time at which a tick begins.
  double time_s(std::uint32_t tick) const { return tick / tick_hz; }
};

}  // namespace broadside
