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

// A config whose files have all been read and validated. Nothing is created, locked or bound yet.
struct ServerSetup {
  Config config;
  std::shared_ptr<const Catalog> catalog;
  HostSettings host;
  // Holds running matches if there is no `data_dir`.
  std::optional<std::filesystem::path> state_dir;
  std::vector<std::string> warnings;

  std::optional<TlsFiles> tls_files() const;
  NetLimits net_limits() const;
  HttpSettings port_settings(const PortConfig& port) const;
};

// Reads the secret from its file or else the environment. Returns "" if there is none. Throws
// InputError.
std::string secret_for(const Config& config);

// Throws InputError, which says where the invalid value was set.
ServerSetup set_up(const Config& config, const std::string& secret,
                   const std::optional<std::filesystem::path>& state_dir = {});

}  // namespace broadside
