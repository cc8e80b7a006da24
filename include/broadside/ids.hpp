#pragma once

#include <cstdint>

namespace broadside {

// Ships and shells count from 1 within their match, in the order of their making.
using ShipId = std::uint32_t;
using ShellId = std::uint32_t;

inline constexpr ShipId no_ship = 0;

// Places in the lists of the content that a match is played with. They shift when content is added,
// so store names.
using ShipClassIndex = std::uint32_t;
using ShellTypeIndex = std::uint32_t;

// Teams count from 1. A ship of no team is a stranger to both.
using Team = std::uint32_t;

inline constexpr Team no_team = 0;
inline constexpr Team team_count = 2;

// Some of the teams.
struct Teams {
  std::uint8_t bits = 0;

  static constexpr Teams all() { return {(1U << team_count) - 1}; }
  static constexpr Teams only(Team team) { return {static_cast<std::uint8_t>((1U << team) >> 1)}; }

  constexpr bool has(Team team) const { return (bits & only(team).bits) != 0; }
  constexpr Teams operator|(Teams other) const {
    return {static_cast<std::uint8_t>(bits | other.bits)};
  }
  constexpr Teams operator&(Teams other) const {
    return {static_cast<std::uint8_t>(bits & other.bits)};
  }
  constexpr Teams without(Teams other) const {
    return {static_cast<std::uint8_t>(bits & ~other.bits)};
  }
  constexpr bool empty() const { return bits == 0; }
  bool operator==(const Teams&) const = default;
};

}  // namespace broadside
