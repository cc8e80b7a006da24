#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/base/environment.hpp"
#include "server/content/library.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// A name that can be looked up only when the content has been loaded.
struct ContentName {
  std::string text;
  std::string place;  // "file:line", if a file gave it.
};

// All that can be set about a server. docs/server.md describes each key.
struct Config {
  ContentSource content;

  std::string bind = "127.0.0.1";
  std::uint16_t port = 7400;
  double stall_s = 10;

  // Without a number, the count follows the machine's cores.
  std::optional<unsigned> network_threads;
  std::optional<unsigned> match_threads;

  // Its seed, ships and map are filled in by `host_settings`.
  HostSettings host;
  std::optional<std::uint64_t> seed;
  std::vector<ContentName> ships{{"iowa"},     {"baltimore"}, {"yamato"},
                                 {"fletcher"}, {"bismarck"},  {"baltimore"}};
  ContentName map{"archipelago"};

  LogLevel log_level = LogLevel::info;
};

// Throws InputError.
Config read_config(const std::filesystem::path& file);

// What the config asks of a host with this content. Without a seed in the config, it draws one that
// no player can guess. Throws InputError if the map or a ship is missing, or a ship cannot fight
// under the rules.
HostSettings host_settings(const Config& config, const Catalog& catalog);

}  // namespace broadside
