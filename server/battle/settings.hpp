#pragma once

#include <cstdint>

#include "ballistics/rules.hpp"

namespace broadside {

inline constexpr double tick_hz_min = 5;
inline constexpr double tick_hz_max = 240;
inline constexpr double time_scale_min = 0.1;
inline constexpr double time_scale_max = 10;

// What is fixed when a match begins.
struct MatchSettings {
  Rules rules = default_rules();
  double tick_hz = 30;
  double time_scale = 1;  // Seconds of shell time to each second of the match.
  std::uint64_t seed = 1;
  std::uint32_t shells_max = 100'000;  // In flight at once. Further shots are refused.

  // The match time at which a tick begins.
  double time_s(std::uint32_t tick) const { return tick / tick_hz; }
};

}  // namespace broadside
