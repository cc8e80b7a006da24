#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace broadside {

// What the players of a recorded match did. All copies of the match play from the same script.
struct LoadScript {
  struct TimedOrder {
    std::uint32_t tick = 0;
    std::string order;  // A v1::Order with no id.
  };

  struct Player {
    std::uint32_t joined_tick = 0;
    std::uint32_t team = 0;
    std::string ship_class;
    std::vector<TimedOrder> timed_orders{};
  };

  std::string create_match;  // A v1::CreateMatch, for a match that ends where the recording does.
  double tick_hz = 0;
  std::vector<Player> parts;  // At least one, in order of joining.
};

// Throws InputError if the recording cannot be read, or has no players.
LoadScript read_script(const std::filesystem::path& recording);

}  // namespace broadside
