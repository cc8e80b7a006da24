#include "server/ops/config.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include <arpa/inet.h>
#include <fmt/format.h>

#include "armor_meshes/import/text.hpp"
#include "armor_meshes/input_error.hpp"
#include "server/content/rules_table.hpp"

namespace broadside {
namespace {

constexpr std::int64_t threads_max = 256;

template <class Whole>
void read_whole(const TomlTable& table, std::string_view key, std::int64_t min, std::int64_t max,
                Whole& value) {
  if (const auto given = table.find(key)) value = static_cast<Whole>(given->whole(min, max));
}

template <class Whole>
void read_whole(const TomlTable& table, std::string_view key, std::int64_t min, std::int64_t max,
                std::optional<Whole>& value) {
  if (table.find(key)) read_whole(table, key, min, max, value.emplace());
}

bool is_ip_address(const std::string& text) {
  in6_addr parsed{};
  return text.find('\0') == std::string::npos && (inet_pton(AF_INET, text.c_str(), &parsed) == 1 ||
                                                  inet_pton(AF_INET6, text.c_str(), &parsed) == 1);
}

void read_network(const TomlValue& value, Config& config) {
  const TomlTable table = value.table({"bind", "port", "threads"});
  if (const auto bind = table.find("bind")) {
    config.bind = bind->text();
    if (!is_ip_address(config.bind)) {
      bind->refuse(fmt::format("{} cannot be {}; give an IP address, such as 127.0.0.1 or 0.0.0.0",
                               bind->name(), in_quotes(config.bind)));
    }
  }
  read_whole(table, "port", 0, 65535, config.port);
  read_whole(table, "threads", 1, threads_max, config.network_threads);
}

void read_match(const TomlValue& value, Config& config) {
  const TomlTable table =
      value.table({"ship", "seats", "spawn_distance_m", "rules", "constants", "time_scale", "seed",
                   "tick_hz", "flush_hz", "abandoned_after_s", "threads"});
  HostSettings& host = config.host;
  if (const auto ship = table.find("ship")) {
    config.ship = ship->text();
    config.ship_place = ship->place();
  }
  read_whole(table, "seats", 2, 240, host.seats);
  table.read("spawn_distance_m", {100, 100'000}, host.spawn_distance_m);
  host.match.rules = read_rules(table);
  table.read("time_scale", {time_scale_min, time_scale_max}, host.match.time_scale);
  read_whole(table, "seed", 0, std::numeric_limits<std::int64_t>::max(), config.seed);
  table.read("tick_hz", {tick_hz_min, tick_hz_max}, host.match.tick_hz);
  host.flush_hz = std::min(host.flush_hz, host.match.tick_hz);
  table.read("flush_hz", {1, host.match.tick_hz}, host.flush_hz);
  table.read("abandoned_after_s", {0, 86'400}, host.abandoned_after_s);
  read_whole(table, "threads", 1, threads_max, config.match_threads);
}

void read_limits(const TomlValue& value, Config& config) {
  const TomlTable table = value.table({"matches", "spectators_per_match", "shells_per_match",
                                       "frame_bytes", "orders_per_tick", "outbox_bytes", "stall_s",
                                       "hello_s", "mesh_bytes", "mesh_triangles"});
  HostLimits& limits = config.host.limits;
  read_whole(table, "matches", 1, 100'000, limits.matches);
  read_whole(table, "spectators_per_match", 0, 10'000, limits.spectators_per_match);
  read_whole(table, "shells_per_match", 1, 10'000'000, config.host.match.shells_max);
  read_whole(table, "frame_bytes", 256, 1 << 20, limits.frame_bytes);
  read_whole(table, "orders_per_tick", 1, 1000, limits.orders_per_tick);
  read_whole(table, "outbox_bytes", 1 << 14, 1 << 30, limits.outbox_bytes);
  table.read("stall_s", {0.1, 3600}, config.stall_s);
  table.read("hello_s", {0.1, 3600}, limits.hello_s);
  read_whole(table, "mesh_bytes", 1, 4'000'000'000, config.content.mesh_limits.bytes_max);
  read_whole(table, "mesh_triangles", 1, 100'000'000, config.content.mesh_limits.triangles_max);
}

void read_log(const TomlValue& value, Config& config) {
  if (const auto level = value.table({"level"}).find("level")) {
    config.log_level = static_cast<LogLevel>(level->choice({"debug", "info", "warning", "error"}));
  }
}

[[noreturn]] void refuse_ship(const Config& config, const std::string& message) {
  throw InputError(config.ship_place.empty() ? message : config.ship_place + ": " + message);
}

std::uint32_t find_ship_class(const Config& config, const Catalog& catalog) {
  std::vector<std::string> names;
  for (const ShipClass& ship_class : catalog.ship_classes) {
    if (ship_class.name == config.ship) return static_cast<std::uint32_t>(names.size());
    names.push_back(printable(ship_class.name));
  }
  refuse_ship(config, fmt::format("there is no ship named {}; set match.ship to one of: {}",
                                  in_quotes(config.ship), fmt::join(names, ", ")));
}

void check_shells(const Config& config, const ShipClass& ship_class, const Catalog& catalog) {
  const std::string_view rules = config.host.match.rules.ruleset->name;
  for (const Battery& battery : ship_class.batteries) {
    const ShellType& shell = catalog.shell_types[battery.shell_types.front()];
    if (shell.figures.contains(rules)) continue;
    refuse_ship(config, fmt::format("ship {} fires shell {}, which has no [{}] table; add one, or "
                                    "change match.rules",
                                    in_quotes(ship_class.name), in_quotes(shell.name), rules));
  }
}

std::uint64_t unguessable_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

}  // namespace

Config read_config(const std::filesystem::path& file) {
  const TomlTable table = read_toml(file, {"content_dir", "network", "match", "limits", "log"});
  Config config;
  if (const auto directory = table.find("content_dir"))
    config.content.content_dir = directory->path();
  if (const auto network = table.find("network")) read_network(*network, config);
  if (const auto match = table.find("match")) read_match(*match, config);
  if (const auto limits = table.find("limits")) read_limits(*limits, config);
  if (const auto log = table.find("log")) read_log(*log, config);
  return config;
}

HostSettings host_settings(const Config& config, const Catalog& catalog) {
  HostSettings settings = config.host;
  settings.match.seed = config.seed ? *config.seed : unguessable_seed();
  settings.ship_class = find_ship_class(config, catalog);
  check_shells(config, catalog.ship_classes[settings.ship_class], catalog);
  return settings;
}

}  // namespace broadside
