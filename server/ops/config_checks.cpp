#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/ops/config.hpp"
#include "server/ops/process.hpp"

// Checks a config against the content, the file system and the running server.
namespace broadside {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const ContentName& name, const std::string& message) {
  throw InputError(name.place.empty() ? message : name.place + ": " + message);
}

template <class Named>
std::uint32_t index_of(const ContentName& name, const std::vector<Named>& all,
                       std::string_view kind, std::string_view key) {
  std::vector<std::string> names;
  for (const Named& one : all) {
    if (lowered(one.name) == lowered(name.text)) return static_cast<std::uint32_t>(names.size());
    names.push_back(printable(one.name));
  }
  refuse(name, fmt::format("there is no {} named {}; in {}, give one of: {}", kind,
                           in_quotes(name.text), key, fmt::join(names, ", ")));
}

std::uint32_t look_up_ship(const ContentName& name, const Rules& rules, const Catalog& catalog) {
  const std::uint32_t index = index_of(name, catalog.ship_classes, "ship", "match.ships");
  if (const ShellType* const shell = unusable_shell(catalog.ship_classes[index], rules, catalog)) {
    refuse(name, fmt::format("ship {} fires shell {}, which has no [{}] table; add one, or change "
                             "match.rules",
                             in_quotes(name.text), in_quotes(shell->name), rules.ruleset->name));
  }
  return index;
}

void check_access(const Config& config, std::string_view key, const fs::path& path, int mode) {
  if (faccessat(AT_FDCWD, path.c_str(), mode, AT_EACCESS) == 0) return;
  const std::string cause = std::generic_category().message(errno);
  config.refuse(key,
                fmt::format("{} cannot be written ({}); let this user write there, or change {}",
                            printable(path.string()), cause, key));
}

// Checks the directory, or the nearest existing parent in which it would be created.
void check_directory(const Config& config, std::string_view key, fs::path directory) {
  std::error_code unknown;
  directory = fs::absolute(directory.empty() ? "." : directory);
  while (!fs::exists(fs::symlink_status(directory, unknown)) && directory.has_relative_path()) {
    directory = directory.parent_path();
  }
  if (!fs::is_directory(directory, unknown)) {
    config.refuse(
        key, fmt::format("{} is not a directory; change {}", printable(directory.string()), key));
  }
  check_access(config, key, directory, W_OK | X_OK);
}

// Rotation renames the file, which must never happen to a device such as /dev/stdout.
void check_log_file(const Config& config, const fs::path& file) {
  std::error_code unknown;
  const fs::file_status status = fs::symlink_status(file, unknown);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    config.refuse("log.file", fmt::format("{} is not a plain file; name one, or leave log.file out "
                                          "to log to standard error",
                                          printable(file.string())));
  }
  if (fs::exists(status)) check_access(config, "log.file", file, W_OK);
  check_directory(config, "log.file", file.parent_path());
}

}  // namespace

HostSettings host_settings(const Config& config, const Catalog& catalog) {
  HostSettings settings = config.host;
  settings.limits.connections_per_address = config.connections_per_address;
  MatchPlan& plan = settings.match;
  plan.battle.seed = config.seed ? *config.seed : SystemEntropy().draw();
  plan.ships.clear();
  for (const ContentName& ship : config.ships) {
    plan.ships.push_back(look_up_ship(ship, plan.battle.rules, catalog));
  }
  plan.battle.map = index_of(config.map, catalog.maps, "map", "match.map");
  if (!has_playable_mode(plan.battle_settings(), catalog)) {
    config.refuse("match.mode", fmt::format("the mode {} needs zones, and the map {} has none; add "
                                            "a [[zone]] to it, or change match.map",
                                            in_quotes(plan.mode), in_quotes(config.map.text)));
  }
  return settings;
}

void check_paths(const Config& config) {
  if (config.data_dir) check_directory(config, "data_dir", *config.data_dir);
  if (config.log.file) check_log_file(config, *config.log.file);
}

std::vector<std::string_view> restore_restart_only_keys(Config& fresh, const Config& running) {
  std::vector<std::string_view> changed;
  const auto keep = [&changed](std::string_view key, auto& value, const auto& old) {
    if (value != old) changed.push_back(key);
    value = old;
  };
  keep("data_dir", fresh.data_dir, running.data_dir);
  keep("retention.days", fresh.retention.days, running.retention.days);
  keep("retention.gigabytes", fresh.retention.gigabytes, running.retention.gigabytes);
  keep("results.url", fresh.results_url, running.results_url);
  keep("network.bind", fresh.game.bind, running.game.bind);
  keep("network.port", fresh.game.port, running.game.port);
  keep("network.threads", fresh.network_threads, running.network_threads);
  keep("web.bind", fresh.web.bind, running.web.bind);
  keep("web.port", fresh.web.port, running.web.port);
  keep("web.hosts", fresh.web.hosts, running.web.hosts);
  keep("web.origins", fresh.web.origins, running.web.origins);
  keep("web.trusted_proxies", fresh.web.trusted_proxies, running.web.trusted_proxies);
  keep("admin.bind", fresh.admin.bind, running.admin.bind);
  keep("admin.port", fresh.admin.port, running.admin.port);
  keep("admin.hosts", fresh.admin.hosts, running.admin.hosts);
  keep("match.threads", fresh.match_threads, running.match_threads);
  keep("limits.handshake_s", fresh.handshake_s, running.handshake_s);

  // A certificate can be replaced, but TLS cannot be turned on or off.
  if (fresh.key_file.has_value() != running.key_file.has_value()) {
    keep("tls.certificate_file", fresh.certificate_file, running.certificate_file);
    keep("tls.key_file", fresh.key_file, running.key_file);
  }
  return changed;
}

}  // namespace broadside
