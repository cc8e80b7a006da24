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
  std::string place;  // Where the name was set. It is empty for a default.
};

struct PortConfig {
  std::uint16_t port = 0;
  std::string bind = "127.0.0.1";
  std::vector<std::string> hosts;            // Only HTTP ports use this.
  std::vector<std::string> origins;          // Only the web port uses this.
  std::vector<std::string> trusted_proxies;  // Only the web port uses this.
};

// All of a server's settings. docs/server.md describes each key.
struct Config {
  ContentSource content;
  std::optional<std::filesystem::path> data_dir;
  Retention retention;
  std::string results_url;  // Empty if results are not sent.
  double drain_s = 5;

  PortConfig game{7400};
  PortConfig web{7401};
  PortConfig admin{7402};
  std::optional<std::filesystem::path> certificate_file;  // It is set if and only if `key_file` is.
  std::optional<std::filesystem::path> key_file;
  std::optional<std::filesystem::path> secret_file;
  std::optional<std::filesystem::path> previous_secret_file;
  bool is_open = false;  // Whether the server may serve other machines with no secret.

  std::size_t connections = 10'000;
  std::size_t connections_per_address = 64;
  double stall_s = 10;
  double handshake_s = 10;

  // If these are unset, they depend on the number of cores.
  std::optional<unsigned> network_threads;
  std::optional<unsigned> match_threads;

  // `host_settings` fills in the seed, ships and map. This holds no secret.
  HostSettings host;
  std::optional<std::uint64_t> seed;
  std::vector<ContentName> ships{{"iowa"},     {"baltimore"}, {"yamato"},
                                 {"fletcher"}, {"bismarck"},  {"baltimore"}};
  ContentName map{"archipelago"};

  LogSettings log;

  // Where each key was set: "file:line", a variable or a flag.
  std::map<std::string, std::string, std::less<>> places;

  // Throws InputError. The message is prefixed with where the key was set, if it was.
  [[noreturn]] void refuse(std::string_view key, std::string_view message) const;
};

// Later overrides win. Throws InputError.
Config read_config(const std::optional<std::filesystem::path>& file,
                   const std::vector<TomlOverride>& overrides = {});

// Resolves the config against the content. If the config has no seed, it draws an unpredictable
// one. Throws InputError if the map or a ship is missing, or a ship cannot fight under the rules.
HostSettings host_settings(const Config& config, const Catalog& catalog);

// Throws InputError if the data directory or log is not writable. It creates and locks nothing.
void check_paths(const Config& config);

// Restores the keys that only a restart can change, and returns those that had changed.
std::vector<std::string_view> restore_restart_only_keys(Config& fresh, const Config& running);

}  // namespace broadside
