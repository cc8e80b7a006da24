#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/connection_limiter.hpp"
#include "server/net/http_server.hpp"
#include "server/net/tls.hpp"
#include "server/ops/config.hpp"

namespace broadside {

// A config with all that it names read and checked, and nothing yet made, locked or listening.
struct ServerSetup {
  Config config;
  std::shared_ptr<const Catalog> catalog;
  HostSettings host;
  std::optional<std::filesystem::path> state_dir;  // For running matches, with no `data_dir`.
  std::vector<std::string> warnings;

  std::optional<TlsFiles> tls_files() const;
  NetLimits net_limits() const;
  HttpSettings port_settings(const PortConfig& port) const;
};

// From the config's file or else the environment; empty if there is none. Throws InputError.
std::string secret_for(const Config& config);

// Throws InputError, which says where the value at fault came from.
ServerSetup set_up(const Config& config, const std::string& secret,
                   const std::optional<std::filesystem::path>& state_dir = {});

}  // namespace broadside
