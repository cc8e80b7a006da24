#include "server/ops/config.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <arpa/inet.h>
#include <fmt/format.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/auth/secret.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/content/rules_table.hpp"
#include "server/ops/config_keys.hpp"

namespace broadside {
namespace {

constexpr std::int64_t threads_max = 256;
constexpr std::size_t names_max = 100;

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

void read_flag(const TomlTable& table, std::string_view key, bool& value) {
  if (const auto given = table.find(key)) value = given->boolean();
}

void read_path(const TomlTable& table, std::string_view key,
               std::optional<std::filesystem::path>& value) {
  if (const auto given = table.find(key)) value = given->path();
}

void read_texts(const TomlTable& table, std::string_view key, std::vector<std::string>& texts) {
  if (const auto given = table.find(key)) {
    for (const TomlValue& item : given->list(0, names_max)) texts.push_back(item.text());
  }
}

void read_port(const TomlTable& table, PortConfig& port) {
  if (const auto bind = table.find("bind")) {
    port.bind = bind->text();
    if (!is_ip_address(port.bind)) {
      bind->refuse(fmt::format("{} cannot be {}; give an IP address, such as 127.0.0.1 or 0.0.0.0",
                               bind->name(), in_quotes(port.bind)));
    }
  }
  read_whole(table, "port", 0, 65535, port.port);
  read_texts(table, "hosts", port.hosts);
  read_texts(table, "origins", port.origins);
  read_texts(table, "trusted_proxies", port.trusted_proxies);
}

// Port 0 suggests that other servers run on this machine, so the other ports default to 0 too.
void read_network(const TomlTable& table, Config& config) {
  read_port(table, config.game);
  read_whole(table, "threads", 1, threads_max, config.network_threads);
  config.web.bind = config.game.bind;
  if (config.game.port == 0) config.web.port = config.admin.port = 0;
}

void read_web(const TomlTable& table, Config& config) { read_port(table, config.web); }
void read_admin(const TomlTable& table, Config& config) { read_port(table, config.admin); }

void read_tls(const TomlTable& table, Config& config) {
  read_path(table, "certificate_file", config.certificate_file);
  read_path(table, "key_file", config.key_file);
  if (config.certificate_file.has_value() != config.key_file.has_value()) {
    config.refuse(
        config.key_file ? "tls.key_file" : "tls.certificate_file",
        "TLS needs both tls.certificate_file and tls.key_file; they may be the same file");
  }
}

void read_retention(const TomlTable& table, Config& config) {
  table.read("days", {0.001, 100'000}, config.retention.days);
  table.read("gigabytes", {0.001, 1e6}, config.retention.gigabytes);
}

void read_results(const TomlTable& table, Config& config) {
  if (const auto url = table.find("url")) config.results_url = url->text();
}

ContentName name_in(const TomlValue& value) { return {value.text(), value.place()}; }

void read_phases(const TomlTable& table, MatchPlan& plan) {
  read_whole(table, "players_to_start", 0, plan.seats, plan.players_to_start);
  table.read("wait_s", {0, start_delay_max_s}, plan.wait_s);
  table.read("countdown_s", {0, start_delay_max_s}, plan.countdown_s);
  table.read("duration_s", {0, duration_max_s}, plan.duration_s);
  table.read("join_s", {0, duration_max_s}, plan.join_s);
  table.read("forfeit_s", {0, duration_max_s}, plan.forfeit_s);
}

void read_match(const TomlTable& table, Config& config) {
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
  if (const auto mode = table.find("mode")) plan.mode = mode_names()[mode->choice(mode_names())];
  read_phases(table, plan);
  plan.battle.rules = read_rules(table);
  table.read("time_scale", {time_scale_min, time_scale_max}, plan.battle.time_scale);
  read_whole(table, "seed", 0, std::numeric_limits<std::int64_t>::max(), config.seed);
  table.read("tick_hz", {tick_hz_min, tick_hz_max}, plan.battle.tick_hz);
  plan.flush_hz = std::min(plan.flush_hz, plan.battle.tick_hz);
  table.read("flush_hz", {1, plan.battle.tick_hz}, plan.flush_hz);
  table.read("abandoned_after_s", {0, 86'400}, plan.abandoned_after_s);
  read_whole(table, "threads", 1, threads_max, config.match_threads);
}

void read_allowed(const TomlTable& table, std::string_view key, Allowed& value) {
  if (const auto given = table.find(key)) {
    value = given->choice<Allowed>({{"nobody", Allowed::nobody},
                                    {"loopback", Allowed::loopback},
                                    {"anyone", Allowed::anyone}});
  }
}

void read_access(const TomlTable& table, Config& config) {
  read_path(table, "secret_file", config.secret_file);
  read_path(table, "previous_secret_file", config.previous_secret_file);
  if (const auto audience = table.find("audience")) config.host.audience = audience->text();
  read_flag(table, "open", config.is_open);
  // An open server may be behind a TCP proxy, whose clients all come from loopback.
  if (config.is_open) config.host.directors = Allowed::nobody;
  read_allowed(table, "directors", config.host.directors);
  read_allowed(table, "spectators", config.host.spectators);
}

void read_connection_limits(const TomlTable& table, Config& config) {
  HostLimits& limits = config.host.limits;
  read_whole(table, "connections", 1, 1'000'000, config.connections);
  read_whole(table, "connections_per_address", 1, 1'000'000, config.connections_per_address);
  table.read("handshake_s", {0.1, 3600}, config.handshake_s);
  table.read("hello_s", {0.1, 3600}, limits.hello_s);
  table.read("idle_s", {1, 86'400}, limits.idle_s);
  table.read("stall_s", {0.1, 3600}, config.stall_s);
  table.read("messages_per_s", {1, 1'000'000}, limits.messages_per_s);
  table.read("resume_s", {0, 3600}, limits.resume_s);
  table.read("resumes_per_minute", {1, 100'000}, limits.resumes_per_minute);
}

void read_limits(const TomlTable& table, Config& config) {
  read_connection_limits(table, config);
  HostLimits& limits = config.host.limits;
  MatchPlan& plan = config.host.match;
  read_whole(table, "matches", 1, 100'000, limits.matches);
  table.read("load_share", {0.001, 10}, limits.load_share);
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
  read_whole(table, "mesh_bytes", 1, 4'000'000'000, config.content.mesh_limits.bytes_max);
  read_whole(table, "mesh_triangles", 1, 100'000'000, config.content.mesh_limits.triangles_max);
}

void read_log(const TomlTable& table, Config& config) {
  LogSettings& log = config.log;
  if (const auto level = table.find("level")) {
    log.level = static_cast<LogLevel>(level->choice({"debug", "info", "warning", "error"}));
  }
  if (const auto format = table.find("format")) {
    log.format = static_cast<LogFormat>(format->choice({"text", "json"}));
  }
  read_path(table, "file", log.file);
  read_whole(table, "file_bytes", 4096, 1'000'000'000'000, log.file_bytes);
  read_whole(table, "old_files", 1, 1000, log.old_files);
}

// Config files get copied and committed, so they must hold no secret. Without this check, the key
// would be reported as a misspelling.
void refuse_inline_secret(const TomlValue& access) {
  for (const TomlValue& entry : access.entries()) {
    if (entry.key() != "secret") continue;
    entry.refuse(
        fmt::format("a secret does not belong in the config; put it in a file of its own "
                    "that access.secret_file names, or in {}",
                    secret_variable));
  }
}

// The order matters: the other ports depend on [network], and a match's seats on [limits].
constexpr auto sections =
    std::to_array<std::pair<std::string_view, void (*)(const TomlTable&, Config&)>>({
        {"network", read_network},
        {"web", read_web},
        {"admin", read_admin},
        {"tls", read_tls},
        {"access", read_access},
        {"retention", read_retention},
        {"results", read_results},
        {"limits", read_limits},
        {"match", read_match},
        {"log", read_log},
    });

void record_places(const TomlTable& table, std::string_view name, Config& config) {
  for (const std::string_view key : keys_in(name)) {
    if (const auto given = table.find(key)) config.places[given->name()] = given->place();
  }
}

}  // namespace

void Config::refuse(std::string_view key, std::string_view message) const {
  const auto place = places.find(key);
  throw InputError(place == places.end() ? std::string(message)
                                         : fmt::format("{}: {}", place->second, message));
}

Config read_config(const std::optional<std::filesystem::path>& file,
                   const std::vector<TomlOverride>& overrides) {
  const TomlTable top = read_toml(file, overrides, keys_in(""));
  Config config;
  record_places(top, "", config);
  read_path(top, "content_dir", config.content.content_dir);
  read_path(top, "data_dir", config.data_dir);
  top.read("drain_s", {0, 86'400}, config.drain_s);
  if (const auto access = top.find("access")) refuse_inline_secret(*access);
  for (const auto& [name, read] : sections) {
    const auto section = top.find(name);
    if (!section) continue;
    const TomlTable table = section->table(keys_in(name));
    record_places(table, name, config);
    read(table, config);
  }
  return config;
}

}  // namespace broadside
