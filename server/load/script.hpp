#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace broadside {

// The joins and orders of a recorded match's players. All copies of the match share one script.
struct LoadScript {
  struct TimedOrder {
    std::uint32_t tick = 0;
    std::string order;  // A serialized v1::Order with no id.
  };

  struct Player {
    std::uint32_t joined_tick = 0;
    std::uint32_t team = 0;
    std::string ship_class;
    std::vector<TimedOrder> timed_orders{};
  };

  // A serialized v1::CreateMatch, whose duration is that of the recording.
  std::string create_match;
  double tick_hz = 0;
  std::vector<Player> players;  // There is at least one. They are in join order.
};

// Throws InputError if the recording cannot be read, or has no players.
LoadScript read_script(const std::filesystem::path& recording);

}  // namespace broadside
