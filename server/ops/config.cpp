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

void read_flag(const TomlTable& table, std::string_view key, bool& value) {
  if (const auto given = table.find(key)) value = given->boolean();
}

ContentName name_in(const TomlValue& value) { return {value.text(), value.place()}; }

// The limits must have been read.
void read_match(const TomlValue& value, Config& config) {
  const TomlTable table = value.table(
      {"map", "ships", "seats", "bots", "fog_of_war", "allows_spectators", "duration_s", "rules",
       "constants", "time_scale", "seed", "tick_hz", "flush_hz", "abandoned_after_s", "threads"});
  MatchPlan& plan = config.host.match;
  if (const auto map = table.find("map")) config.map = name_in(*map);
  if (const auto ships = table.find("ships")) {
    config.ships.clear();
    for (const TomlValue& ship : ships->list(1, seats_max / team_count)) {
      config.ships.push_back(name_in(ship));
    }
  }
  read_whole(table, "seats", seats_min, config.host.limits.seats_per_match, plan.seats);
  read_flag(table, "bots", plan.bots);
  read_flag(table, "fog_of_war", plan.battle.fog_of_war);
  read_flag(table, "allows_spectators", plan.allows_spectators);
  table.read("duration_s", {0, duration_max_s}, plan.duration_s);
  plan.battle.rules = read_rules(table);
  table.read("time_scale", {time_scale_min, time_scale_max}, plan.battle.time_scale);
  read_whole(table, "seed", 0, std::numeric_limits<std::int64_t>::max(), config.seed);
  table.read("tick_hz", {tick_hz_min, tick_hz_max}, plan.battle.tick_hz);
  plan.flush_hz = std::min(plan.flush_hz, plan.battle.tick_hz);
  table.read("flush_hz", {1, plan.battle.tick_hz}, plan.flush_hz);
  table.read("abandoned_after_s", {0, 86'400}, plan.abandoned_after_s);
  read_whole(table, "threads", 1, threads_max, config.match_threads);
}

void read_access(const TomlValue& value, Config& config) {
  if (const auto directors = value.table({"directors"}).find("directors")) {
    config.host.directors = directors->choice<Directors>({{"nobody", Directors::nobody},
                                                          {"loopback", Directors::loopback},
                                                          {"anyone", Directors::anyone}});
  }
}

void read_limits(const TomlValue& value, Config& config) {
  const TomlTable table = value.table(
      {"matches", "matches_per_client", "seats_per_match", "spectators_per_match",
       "directors_per_match", "shells_per_match", "ships_per_match", "frame_bytes",
       "director_frame_bytes", "orders_per_tick", "step_ticks", "note_bytes", "queries_per_s",
       "outbox_bytes", "burst_bytes", "stall_s", "hello_s", "mesh_bytes", "mesh_triangles"});
  HostLimits& limits = config.host.limits;
  MatchPlan& plan = config.host.match;
  read_whole(table, "matches", 1, 100'000, limits.matches);
  read_whole(table, "matches_per_client", 1, 100'000, limits.matches_per_client);
  read_whole(table, "seats_per_match", seats_min, seats_max, limits.seats_per_match);
  plan.seats = std::min(plan.seats, limits.seats_per_match);
  read_whole(table, "spectators_per_match", 0, 10'000, limits.spectators_per_match);
  read_whole(table, "directors_per_match", 1, 1000, limits.directors_per_match);
  read_whole(table, "shells_per_match", 1, 10'000'000, plan.battle.shells_max);
  read_whole(table, "ships_per_match", 500, 1'000'000, plan.battle.ships_max);
  read_whole(table, "frame_bytes", 256, 1 << 20, limits.frame_bytes);
  read_whole(table, "director_frame_bytes", 256, 1 << 24, limits.director_frame_bytes);
  read_whole(table, "orders_per_tick", 1, 1000, limits.orders_per_tick);
  read_whole(table, "step_ticks", 1, 100'000'000, limits.step_ticks);
  read_whole(table, "note_bytes", 0, 1 << 16, limits.note_bytes);
  table.read("queries_per_s", {1, 100'000}, limits.queries_per_s);
  read_whole(table, "outbox_bytes", 1 << 14, 1 << 30, limits.outbox_bytes);
  read_whole(table, "burst_bytes", 1 << 14, 4'000'000'000, limits.burst_bytes);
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

[[noreturn]] void refuse(const ContentName& name, const std::string& message) {
  throw InputError(name.place.empty() ? message : name.place + ": " + message);
}

template <class Named>
std::uint32_t look_up(const ContentName& name, const std::vector<Named>& all, std::string_view kind,
                      std::string_view key) {
  std::vector<std::string> names;
  for (const Named& one : all) {
    if (one.name == name.text) return static_cast<std::uint32_t>(names.size());
    names.push_back(printable(one.name));
  }
  refuse(name, fmt::format("there is no {} named {}; in {}, give one of: {}", kind,
                           in_quotes(name.text), key, fmt::join(names, ", ")));
}

std::uint32_t look_up_ship(const ContentName& name, const Rules& rules, const Catalog& catalog) {
  const std::uint32_t index = look_up(name, catalog.ship_classes, "ship", "match.ships");
  if (const ShellType* const shell = unusable_shell(catalog.ship_classes[index], rules, catalog)) {
    refuse(name, fmt::format("ship {} fires shell {}, which has no [{}] table; add one, or change "
                             "match.rules",
                             in_quotes(name.text), in_quotes(shell->name), rules.ruleset->name));
  }
  return index;
}

std::uint64_t unguessable_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

}  // namespace

Config read_config(const std::filesystem::path& file) {
  const TomlTable table =
      read_toml(file, {"content_dir", "network", "access", "match", "limits", "log"});
  Config config;
  if (const auto directory = table.find("content_dir"))
    config.content.content_dir = directory->path();
  if (const auto network = table.find("network")) read_network(*network, config);
  if (const auto access = table.find("access")) read_access(*access, config);
  if (const auto limits = table.find("limits")) read_limits(*limits, config);
  if (const auto match = table.find("match")) read_match(*match, config);
  if (const auto log = table.find("log")) read_log(*log, config);
  return config;
}

HostSettings host_settings(const Config& config, const Catalog& catalog) {
  HostSettings settings = config.host;
  MatchPlan& plan = settings.match;
  plan.battle.seed = config.seed ? *config.seed : unguessable_seed();
  plan.ships.clear();
  for (const ContentName& ship : config.ships) {
    plan.ships.push_back(look_up_ship(ship, plan.battle.rules, catalog));
  }
  plan.battle.map = look_up(config.map, catalog.maps, "map", "match.map");
  return settings;
}

}  // namespace broadside
