#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "server/content/library.hpp"
#include "server/host/environment.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// All that can be set about a server. docs/server.md describes each key.
struct Config {
  ContentSource content;

  std::string bind = "127.0.0.1";
  std::uint16_t port = 7400;
  double stall_s = 10;

  // Without a number, the count follows the machine's cores.
  std::optional<unsigned> network_threads;
  std::optional<unsigned> match_threads;

  // Its seed and its ship class are filled in by `host_settings`.
  HostSettings host;
  std::optional<std::uint64_t> seed;
  std::string ship = "iowa";
  std::string ship_place;  // "file:line", if a file named the ship.

  LogLevel log_level = LogLevel::info;
};

// Throws InputError.
Config read_config(const std::filesystem::path& file);

// What the config asks of a host with this content. Without a seed in the config, it draws one that
// no player can guess. Throws InputError if the ship is missing or cannot fight under the rules.
HostSettings host_settings(const Config& config, const Catalog& catalog);

}  // namespace broadside
