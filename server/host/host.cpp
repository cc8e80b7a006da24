#include "server/host/host.hpp"

#include <atomic>

#include "server/host/session/session.hpp"

namespace broadside {

struct Host::Parts {
  Parts(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
        Environment environment)
      : lobby(settings, catalog, environment), context{lobby, environment} {}

  Lobby lobby;
  Session::Context context;
  std::atomic<ClientId> clients_seen = 0;
};

Host::Host(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
           Environment environment)
    : parts_(std::make_unique<Parts>(settings, catalog, environment)) {}

Host::~Host() = default;

std::shared_ptr<Inlet> Host::connect(std::shared_ptr<Link> link, Remote remote) {
  const ClientId client_id = ++parts_->clients_seen;
  parts_->context.environment.log.write(LogLevel::info, {.client_id = client_id},
                                        "connected from " + std::string(remote.address));
  auto session =
      std::make_shared<Session>(client_id, std::move(link), remote.is_loopback, parts_->context);
  session->watch_silence();
  return session;
}

void Host::reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog) {
  parts_->lobby.reload(settings, catalog);
}

void Host::drain() { parts_->lobby.wind_down(Stage::draining); }

void Host::save_all() { parts_->lobby.wind_down(Stage::saving); }

HostStatus Host::status() const {
  HostStatus status = parts_->lobby.status();
  status.clients = parts_->context.clients;
  return status;
}

}  // namespace broadside
