#pragma once

#include <cstdint>

#include "server/battle/settings.hpp"

namespace broadside {

struct HostLimits {
  std::uint32_t matches = 200;
  std::uint32_t spectators_per_match = 64;  // Each costs its match a copy of every flush.
  std::uint32_t frame_bytes = 4096;         // Protobuf can swell a frame a hundredfold in memory.
  std::uint32_t orders_per_tick = 16;       // Of one seat. With the seats, it bounds a tick's work.
  std::uint32_t outbox_bytes = 256 * 1024;  // The transport enforces it; the welcome tells of it.
  double hello_s = 5;
};

struct HostSettings {
  // For every match. The seed is that of the first, and each later one has the next.
  MatchSettings match{.time_scale = 2.75};
  double flush_hz = 10;  // No higher than the tick rate.

  std::uint32_t seats = 24;
  std::uint32_t ship_class = 0;     // An index into Catalog::ship_classes.
  double spawn_distance_m = 12000;  // A battleship's shell crosses it in 7 s of match time.
  double abandoned_after_s = 30;    // How long a match goes on with no player connected.

  HostLimits limits;
};

}  // namespace broadside
