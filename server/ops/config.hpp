#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/content/library.hpp"
#include "server/content/toml/toml_table.hpp"
#include "server/host/settings.hpp"
#include "server/journal/journal.hpp"
#include "server/ops/server_log.hpp"

namespace broadside {

// A name that can be looked up only when the content has been loaded.
struct ContentName {
  std::string text;
  std::string place;  // Where it was given, if it was.
};

struct PortConfig {
  std::uint16_t port = 0;
  std::string bind = "127.0.0.1";
  std::vector<std::string> hosts;            // For HTTP.
  std::vector<std::string> origins;          // The same.
  std::vector<std::string> trusted_proxies;  // For the web port.
};

// All that can be set about a server. docs/server.md describes each key.
struct Config {
  ContentSource content;
  std::optional<std::filesystem::path> data_dir;
  Retention retention;
  std::string results_url;  // Empty if results are not sent.
  double drain_s = 5;

  PortConfig game{7400};
  PortConfig web{7401};
  PortConfig admin{7402};
  std::optional<std::filesystem::path> certificate_file;  // Both or neither.
  std::optional<std::filesystem::path> key_file;
  std::optional<std::filesystem::path> secret_file;
  std::optional<std::filesystem::path> previous_secret_file;
  bool is_open = false;  // It may serve other machines with no secret.

  std::size_t connections = 10'000;
  std::size_t connections_per_address = 64;
  double stall_s = 10;
  double handshake_s = 10;

  // Without a number, the count follows the machine's cores.
  std::optional<unsigned> network_threads;
  std::optional<unsigned> match_threads;

  // Its seed, ships and map are filled in by `host_settings`. It holds no secret.
  HostSettings host;
  std::optional<std::uint64_t> seed;
  std::vector<ContentName> ships{{"iowa"},     {"baltimore"}, {"yamato"},
                                 {"fletcher"}, {"bismarck"},  {"baltimore"}};
  ContentName map{"archipelago"};

  LogSettings log;

  // For each key that was given: "file:line", a variable or a flag.
  std::map<std::string, std::string, std::less<>> places;

  // Throws InputError, with the place of the key in front if it has one.
  [[noreturn]] void refuse(std::string_view key, std::string_view message) const;
};

// Later overrides win. Throws InputError.
Config read_config(const std::optional<std::filesystem::path>& file,
                   const std::vector<TomlOverride>& overrides = {});

// What the config asks of a host with this content. Without a seed in the config, it draws one that
// no player can guess. Throws InputError if the map or a ship is missing, or a ship cannot fight
// under the rules.
HostSettings host_settings(const Config& config, const Catalog& catalog);

// Refuses a data directory or a log that could not be written. It makes and locks nothing.
void check_paths(const Config& config);

// Puts back all that only a restart can change, and returns the keys that had changed.
std::vector<std::string_view> restore_restart_only_keys(Config& fresh, const Config& running);

}  // namespace broadside
