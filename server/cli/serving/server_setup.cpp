#include "server/cli/serving/server_setup.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "server/auth/secret.hpp"
#include "server/net/http_client.hpp"
#include "server/ops/config_keys.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

// There are at least two threads, so that one slow turn or handshake does not block the others.
unsigned threads_for_cores(unsigned cores) { return std::max(2U, usable_cores() / cores); }

template <class Work>
auto with_key_in_errors(const Config& config, std::string_view key, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    config.refuse(key, error.what());
  }
}

void check_exposure(const Config& config, std::string_view key, const std::string& bind,
                    bool has_secret) {
  if (has_secret || config.is_open || is_loopback_bind(bind)) return;
  config.refuse(key, fmt::format("other machines can reach {}, so it needs a secret for join "
                                 "tokens; set access.secret_file or {}, or let anyone in with "
                                 "access.open = true or {}=true",
                                 bind, secret_variable, variable_for("access.open")));
}

bool clash(const PortConfig& a, const PortConfig& b) {
  const auto is_any = [](const std::string& bind) { return bind == "0.0.0.0" || bind == "::"; };
  return a.port != 0 && a.port == b.port && (a.bind == b.bind || is_any(a.bind) || is_any(b.bind));
}

void check_ports_differ(const Config& config) {
  const std::array ports{std::pair("network.port", &config.game),
                         std::pair("web.port", &config.web),
                         std::pair("admin.port", &config.admin)};
  for (std::size_t later = 1; later < ports.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const auto [key, port] = ports.at(later);
      const auto [other_key, other] = ports.at(earlier);
      if (!clash(*port, *other)) continue;
      config.refuse(config.places.contains(key) ? key : other_key,
                    fmt::format("{} and {} are both {}; give each a port of its own", other_key,
                                key, port->port));
    }
  }
}

void check_names(const Config& config) {
  with_key_in_errors(config, "web.hosts",
                     [&] { check_http_settings({.hosts = config.web.hosts}); });
  with_key_in_errors(config, "web.origins",
                     [&] { check_http_settings({.origins = config.web.origins}); });
  with_key_in_errors(config, "web.trusted_proxies",
                     [&] { check_http_settings({.trusted_proxies = config.web.trusted_proxies}); });
  with_key_in_errors(config, "admin.hosts",
                     [&] { check_http_settings({.hosts = config.admin.hosts}); });
}

// Clients must not use up the descriptors that recordings need. Each match needs one. The admin
// port, refused connections and playback need up to this many more.
constexpr std::uint64_t other_files = 512;

std::size_t connections_that_fit(const Config& config, std::uint32_t matches) {
  const std::uint64_t files = process_usage().open_files_max;
  const std::uint64_t left = files - std::min(matches + other_files, files / 2);
  return std::min<std::size_t>(config.connections, left);
}

std::vector<std::string> warnings_about(const Config& config, bool has_secret) {
  std::vector<std::string> warnings;
  const auto warn_if = [&warnings](bool applies, const char* text) {
    if (applies) warnings.emplace_back(text);
  };
  const bool is_public = !is_loopback_bind(config.game.bind) || !is_loopback_bind(config.web.bind);
  warn_if(is_public && !has_secret,
          "access.open is set: anyone who can reach the server can create and join matches");
  warn_if(has_secret && config.is_open,
          "access.open does nothing: there is a secret, so every client needs a token");
  warn_if(has_secret && config.places.contains("access.directors"),
          "access.directors does nothing: there is a secret, so tokens say who may direct");
  warn_if(has_secret && config.places.contains("access.spectators"),
          "access.spectators does nothing: there is a secret, so tokens say who may watch");
  warn_if(!has_secret && !config.host.audience.empty(),
          "access.audience does nothing: there is no secret, so no token is read");
  warn_if(is_public && has_secret && !config.key_file,
          "tokens travel in the clear unless a proxy encrypts them; set [tls] to encrypt them");
  warn_if(!is_loopback_bind(config.admin.bind),
          "the admin port asks for no token; do not expose it to the public");
  warn_if(!config.data_dir && (config.retention.days || config.retention.gigabytes),
          "[retention] does nothing without data_dir");
  return warnings;
}

std::string secret_from(const Config& config, std::string_view key,
                        const std::optional<std::filesystem::path>& file) {
  std::error_code unknown;
  if (file && !std::filesystem::exists(*file, unknown)) {
    config.refuse(key, fmt::format("{} names no file that can be found (it is not shown here, in "
                                   "case it is the secret itself); give the path of a file that "
                                   "holds the secret",
                                   key));
  }
  return with_key_in_errors(config, key, [&] { return read_secret(file).value_or(""); });
}

std::string previous_secret_for(const Config& config, bool has_secret) {
  constexpr std::string_view key = "access.previous_secret_file";
  if (!config.previous_secret_file) return "";
  if (!has_secret) {
    config.refuse(key, fmt::format("{} needs a current secret too; set access.secret_file or {}",
                                   key, secret_variable));
  }
  return secret_from(config, key, config.previous_secret_file);
}

}  // namespace

std::optional<TlsFiles> ServerSetup::tls_files() const {
  if (!config.certificate_file || !config.key_file) return std::nullopt;
  return TlsFiles{*config.certificate_file, *config.key_file};
}

NetLimits ServerSetup::net_limits() const {
  const bool records = config.data_dir || state_dir;
  return {.connections =
              records ? connections_that_fit(config, host.limits.matches) : config.connections,
          .connections_per_address = config.connections_per_address,
          .outbox_bytes = host.limits.outbox_bytes,
          .stall_s = config.stall_s,
          .ping_after_s = host.limits.idle_s / 3};
}

HttpSettings ServerSetup::port_settings(const PortConfig& port) const {
  return {.listen = {.bind = port.bind,
                     .port = port.port,
                     .threads = config.network_threads.value_or(threads_for_cores(2)),
                     .handshake_s = config.handshake_s},
          .hosts = port.hosts,
          .origins = port.origins,
          .trusted_proxies = port.trusted_proxies};
}

std::string secret_for(const Config& config) {
  return secret_from(config, "access.secret_file", config.secret_file);
}

ServerSetup set_up(const Config& config, const std::string& secret,
                   const std::optional<std::filesystem::path>& state_dir) {
  check_exposure(config, "network.bind", config.game.bind, !secret.empty());
  check_exposure(config, "web.bind", config.web.bind, !secret.empty());
  check_ports_differ(config);
  check_names(config);
  check_paths(config);
  if (!config.results_url.empty()) {
    with_key_in_errors(config, "results.url", [&] { const HttpClient trial(config.results_url); });
  }

  ServerSetup setup{.config = config,
                    .state_dir = state_dir,
                    .warnings = warnings_about(config, !secret.empty())};
  if (const auto files = setup.tls_files()) {
    with_key_in_errors(config, "tls.certificate_file", [&] { const Tls trial(*files); });
  }
  ContentSource content = config.content;
  content.on_warning = [&](const std::string& warning) { setup.warnings.push_back(warning); };
  setup.catalog = with_key_in_errors(config, "content_dir", [&] { return load_catalog(content); });
  setup.host = host_settings(config, *setup.catalog);
  setup.host.secret = secret;
  setup.host.previous_secret = previous_secret_for(config, !secret.empty());
  setup.host.tick_threads = config.match_threads.value_or(threads_for_cores(1));
  setup.host.cores = usable_cores();
  if (const auto connections = setup.net_limits().connections; connections < config.connections) {
    setup.warnings.push_back(
        fmt::format("the limit on open files leaves room for {} connections beside the "
                    "recordings; raise it, or lower limits.connections",
                    connections));
  }
  return setup;
}

}  // namespace broadside
