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

constexpr auto as_text = TomlOverride::Kind::text;
constexpr auto as_list = TomlOverride::Kind::list;

// One table of the config. The functions below are the only list of the keys: `config_keys` runs
// them with no table, and notes what they ask for. So each must always ask for all of its keys.
struct Section {
  std::string prefix;  // Such as "network.", or empty for the top level.
  std::optional<TomlTable> table;
  std::vector<ConfigKey> keys;
  Config& config;

  std::optional<TomlValue> find(std::string_view key,
                                TomlOverride::Kind kind = TomlOverride::Kind::plain) {
    keys.push_back({prefix + std::string(key), kind});
    std::optional<TomlValue> given = table ? table->find(key) : std::nullopt;
    if (given) config.places[given->name()] = given->place();
    return given;
  }

  // Each leaves `value` as it is if the key is not there.
  void number(std::string_view key, Range range, auto& value) {
    if (const auto given = find(key)) value = given->number(range);
  }

  template <class Whole>
  void whole(std::string_view key, std::int64_t min, std::int64_t max, Whole& value) {
    if (const auto given = find(key)) value = static_cast<Whole>(given->whole(min, max));
  }

  template <class Whole>
  void whole(std::string_view key, std::int64_t min, std::int64_t max,
             std::optional<Whole>& value) {
    if (const auto given = find(key)) value = static_cast<Whole>(given->whole(min, max));
  }

  void flag(std::string_view key, bool& value) {
    if (const auto given = find(key)) value = given->boolean();
  }

  void path(std::string_view key, std::optional<std::filesystem::path>& value) {
    if (const auto given = find(key, as_text)) value = given->path();
  }

  void texts(std::string_view key, std::vector<std::string>& value) {
    if (const auto given = find(key, as_list)) {
      for (const TomlValue& item : given->list(0, names_max)) value.push_back(item.text());
    }
  }
};

bool is_ip_address(const std::string& text) {
  in6_addr parsed{};
  return text.find('\0') == std::string::npos && (inet_pton(AF_INET, text.c_str(), &parsed) == 1 ||
                                                  inet_pton(AF_INET6, text.c_str(), &parsed) == 1);
}

void read_top_level(Section& section, Config& config) {
  section.path("content_dir", config.content.content_dir);
  section.path("data_dir", config.data_dir);
  section.number("drain_s", {0, 86'400}, config.drain_s);
}

void read_port(Section& section, PortConfig& port) {
  if (const auto bind = section.find("bind", as_text)) {
    port.bind = bind->text();
    if (!is_ip_address(port.bind)) {
      bind->refuse(fmt::format("{} cannot be {}; give an IP address, such as 127.0.0.1 or 0.0.0.0",
                               bind->name(), in_quotes(port.bind)));
    }
  }
  section.whole("port", 0, 65535, port.port);
}

// Port 0 suggests that other servers run on this machine, so the other ports default to 0 too.
void read_network(Section& section, Config& config) {
  read_port(section, config.game);
  section.whole("threads", 1, threads_max, config.network_threads);
  config.web.bind = config.game.bind;
  if (config.game.port == 0) config.web.port = config.admin.port = 0;
}

void read_web(Section& section, Config& config) {
  read_port(section, config.web);
  section.texts("hosts", config.web.hosts);
  section.texts("origins", config.web.origins);
  section.texts("trusted_proxies", config.web.trusted_proxies);
}

void read_admin(Section& section, Config& config) {
  read_port(section, config.admin);
  section.texts("hosts", config.admin.hosts);
}

void read_tls(Section& section, Config& config) {
  section.path("certificate_file", config.certificate_file);
  section.path("key_file", config.key_file);
  if (config.certificate_file.has_value() != config.key_file.has_value()) {
    config.refuse(
        config.key_file ? "tls.key_file" : "tls.certificate_file",
        "TLS needs both tls.certificate_file and tls.key_file; they may be the same file");
  }
}

void read_retention(Section& section, Config& config) {
  section.number("days", {0.001, 100'000}, config.retention.days);
  section.number("gigabytes", {0.001, 1e6}, config.retention.gigabytes);
}

void read_results(Section& section, Config& config) {
  if (const auto url = section.find("url", as_text)) config.results_url = url->text();
}

ContentName name_in(const TomlValue& value) { return {value.text(), value.place()}; }

void read_phases(Section& section, MatchPlan& plan) {
  section.whole("players_to_start", 0, plan.seats, plan.players_to_start);
  section.number("wait_s", {0, start_delay_max_s}, plan.wait_s);
  section.number("countdown_s", {0, start_delay_max_s}, plan.countdown_s);
  section.number("duration_s", {0, duration_max_s}, plan.duration_s);
  section.number("join_s", {0, duration_max_s}, plan.join_s);
  section.number("forfeit_s", {0, duration_max_s}, plan.forfeit_s);
}

void read_match(Section& section, Config& config) {
  MatchPlan& plan = config.host.match;
  if (const auto map = section.find("map", as_text)) config.map = name_in(*map);
  if (const auto ships = section.find("ships", as_list)) {
    config.ships.clear();
    for (const TomlValue& ship : ships->list(1, seats_max / team_count)) {
      config.ships.push_back(name_in(ship));
    }
  }
  section.whole("seats", seats_min, config.host.limits.seats_per_match, plan.seats);
  section.flag("bots", plan.bots);
  section.flag("fog_of_war", plan.battle.fog_of_war);
  section.flag("allows_spectators", plan.allows_spectators);
  if (const auto mode = section.find("mode", as_text))
    plan.mode = mode_names()[mode->choice(mode_names())];
  read_phases(section, plan);
  section.find("rules", as_text);  // `read_rules` reads it, along with the constants.
  if (section.table) plan.battle.rules = read_rules(*section.table);
  section.number("time_scale", {time_scale_min, time_scale_max}, plan.battle.time_scale);
  section.whole("seed", 0, std::numeric_limits<std::int64_t>::max(), config.seed);
  section.number("tick_hz", {tick_hz_min, tick_hz_max}, plan.battle.tick_hz);
  plan.flush_hz = std::min(plan.flush_hz, plan.battle.tick_hz);
  section.number("flush_hz", {1, plan.battle.tick_hz}, plan.flush_hz);
  section.number("abandoned_after_s", {0, 86'400}, plan.abandoned_after_s);
  section.whole("threads", 1, threads_max, config.match_threads);
}

void read_allowed(Section& section, std::string_view key, Allowed& value) {
  if (const auto given = section.find(key, as_text)) {
    value = given->choice<Allowed>({{"nobody", Allowed::nobody},
                                    {"loopback", Allowed::loopback},
                                    {"anyone", Allowed::anyone}});
  }
}

void read_access(Section& section, Config& config) {
  section.path("secret_file", config.secret_file);
  section.path("previous_secret_file", config.previous_secret_file);
  if (const auto audience = section.find("audience", as_text))
    config.host.audience = audience->text();
  section.flag("open", config.is_open);
  // An open server may be behind a TCP proxy, whose clients all come from loopback.
  if (config.is_open) config.host.directors = Allowed::nobody;
  read_allowed(section, "directors", config.host.directors);
  read_allowed(section, "spectators", config.host.spectators);
}

void read_connection_limits(Section& section, Config& config) {
  HostLimits& limits = config.host.limits;
  section.whole("connections", 1, 1'000'000, config.connections);
  section.whole("connections_per_address", 1, 1'000'000, config.connections_per_address);
  section.number("handshake_s", {0.1, 3600}, config.handshake_s);
  section.number("hello_s", {0.1, 3600}, limits.hello_s);
  section.number("idle_s", {1, 86'400}, limits.idle_s);
  section.number("stall_s", {0.1, 3600}, config.stall_s);
  section.number("messages_per_s", {1, 1'000'000}, limits.messages_per_s);
  section.number("resume_s", {0, 3600}, limits.resume_s);
  section.number("resumes_per_minute", {1, 100'000}, limits.resumes_per_minute);
}

void read_limits(Section& section, Config& config) {
  read_connection_limits(section, config);
  HostLimits& limits = config.host.limits;
  MatchPlan& plan = config.host.match;
  section.whole("matches", 1, 100'000, limits.matches);
  section.number("load_share", {0.001, 10}, limits.load_share);
  section.whole("matches_per_client", 1, 100'000, limits.matches_per_client);
  section.whole("seats_per_match", seats_min, seats_max, limits.seats_per_match);
  plan.seats = std::min(plan.seats, limits.seats_per_match);
  section.whole("spectators_per_match", 0, 10'000, limits.spectators_per_match);
  section.whole("directors_per_match", 1, 1000, limits.directors_per_match);
  section.whole("shells_per_match", 1, 10'000'000, plan.battle.shells_max);
  section.whole("ships_per_match", 500, 1'000'000, plan.battle.ships_max);
  section.whole("frame_bytes", 256, 1 << 20, limits.frame_bytes);
  section.whole("director_frame_bytes", 256, 1 << 24, limits.director_frame_bytes);
  section.whole("orders_per_tick", 1, 1000, limits.orders_per_tick);
  section.whole("step_ticks", 1, 100'000'000, limits.step_ticks);
  section.whole("note_bytes", 0, 1 << 16, limits.note_bytes);
  section.number("queries_per_s", {1, 100'000}, limits.queries_per_s);
  section.whole("outbox_bytes", 1 << 14, 1 << 30, limits.outbox_bytes);
  section.whole("burst_bytes", 1 << 14, 4'000'000'000, limits.burst_bytes);
  section.whole("mesh_bytes", 1, 4'000'000'000, config.content.mesh_limits.bytes_max);
  section.whole("mesh_triangles", 1, 100'000'000, config.content.mesh_limits.triangles_max);
}

void read_log(Section& section, Config& config) {
  LogSettings& log = config.log;
  if (const auto level = section.find("level", as_text)) {
    log.level = static_cast<LogLevel>(level->choice({"debug", "info", "warning", "error"}));
  }
  if (const auto format = section.find("format", as_text)) {
    log.format = static_cast<LogFormat>(format->choice({"text", "json"}));
  }
  section.path("file", log.file);
  section.whole("file_bytes", 4096, 1'000'000'000'000, log.file_bytes);
  section.whole("old_files", 1, 1000, log.old_files);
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
constexpr auto sections = std::to_array<std::pair<std::string_view, void (*)(Section&, Config&)>>({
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

// Lists what a table of the file may hold. "" is the top-level table.
Names keys_in(std::string_view table) {
  Names names;
  for (const ConfigKey& key : config_keys()) {
    const std::string_view name = key.name;
    const std::string_view head = name.substr(0, name.find('.'));
    if (head == table) names.push_back(name.substr(head.size() + 1));
    if (table.empty() && (names.empty() || names.back() != head)) names.push_back(head);
  }
  if (table == "match") names.emplace_back("constants");
  return names;
}

std::vector<ConfigKey> list_keys() {
  Config unused;
  Section section{.config = unused};
  read_top_level(section, unused);
  for (const auto& [name, read] : sections) {
    section.prefix = std::string(name) + '.';
    read(section, unused);
  }
  return section.keys;
}

}  // namespace

std::span<const ConfigKey> config_keys() {
  static const std::vector<ConfigKey> keys = list_keys();
  return keys;
}

void Config::refuse(std::string_view key, std::string_view message) const {
  const auto place = places.find(key);
  throw InputError(place == places.end() ? std::string(message)
                                         : fmt::format("{}: {}", place->second, message));
}

Config read_config(const std::optional<std::filesystem::path>& file,
                   const std::vector<TomlOverride>& overrides) {
  const TomlTable top = read_toml(file, overrides, keys_in(""));
  Config config;
  Section section{.table = top, .config = config};
  read_top_level(section, config);
  if (const auto access = top.find("access")) refuse_inline_secret(*access);
  for (const auto& [name, read] : sections) {
    const auto given = top.find(name);
    if (!given) continue;
    section.table = given->table(keys_in(name));
    read(section, config);
  }
  return config;
}

}  // namespace broadside
