#pragma once

#include <cstdint>

namespace broadside {

// Ship and shell ids count from 1 within their match, in order of creation.
using ShipId = std::uint32_t;
using ShellId = std::uint32_t;

// Never 0, and in no order, so that an id reveals nothing about launches that a team did not see.
using TorpedoId = std::uint32_t;

inline constexpr ShipId no_ship = 0;

// Indices into a match's content. They change when content is added, so store names instead.
using ShipClassIndex = std::uint32_t;
using ShellTypeIndex = std::uint32_t;

// Teams count from 1. A ship with no team is allied with neither.
using Team = std::uint32_t;

inline constexpr Team no_team = 0;
inline constexpr Team team_count = 2;

// A set of teams.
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
