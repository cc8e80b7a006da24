#include "server/host/host.hpp"

#include <atomic>

#include "server/host/session/session.hpp"

namespace broadside {

struct Host::Impl {
  Impl(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
       Environment environment)
      : lobby(settings, catalog, environment), context{lobby, environment} {}

  Lobby lobby;
  Session::Context context;
  std::atomic<ClientId> clients_seen = 0;
};

Host::Host(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
           Environment environment)
    : impl_(std::make_unique<Impl>(settings, catalog, environment)) {}

Host::~Host() = default;

std::shared_ptr<Receiver> Host::connect(std::shared_ptr<Link> link, PeerInfo remote) {
  const ClientId client_id = ++impl_->clients_seen;
  impl_->context.environment.log.write(LogLevel::info, {.client_id = client_id},
                                       "connected from " + std::string(remote.address));
  auto session = std::make_shared<Session>(client_id, std::move(link), remote, impl_->context);
  session->watch_for_timeout();
  return session;
}

void Host::reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog) {
  impl_->lobby.reload(settings, catalog);
}

void Host::drain() { impl_->lobby.begin_shutdown(ServerPhase::draining); }

void Host::save_all() { impl_->lobby.begin_shutdown(ServerPhase::saving); }

void Host::report_socket_load(SocketLoad load) { impl_->lobby.report_socket_load(load); }

HostStatus Host::status() const {
  HostStatus status = impl_->lobby.status();
  status.clients = impl_->context.clients;
  return status;
}

}  // namespace broadside
