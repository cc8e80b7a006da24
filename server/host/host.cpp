#include "server/host/host.hpp"

#include <atomic>

#include "server/host/session.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {
namespace {

v1::Welcome make_welcome(const HostSettings& settings, const v1::Content& content) {
  v1::Welcome welcome;
  welcome.set_protocol_version(protocol_version);
  welcome.set_server_version(BROADSIDE_VERSION);
  welcome.set_tick_hz(settings.match.battle.tick_hz);
  welcome.set_flush_hz(settings.match.flush_hz);
  v1::Limits& limits = *welcome.mutable_limits();
  limits.set_frame_bytes_max(settings.limits.frame_bytes);
  limits.set_name_bytes_max(name_bytes_max);
  limits.set_orders_per_tick_max(settings.limits.orders_per_tick);
  limits.set_outbox_bytes_max(settings.limits.outbox_bytes);
  limits.set_seats_per_match_max(settings.limits.seats_per_match);
  limits.set_director_frame_bytes_max(settings.limits.director_frame_bytes);
  limits.set_queries_per_s_max(settings.limits.queries_per_s);
  limits.set_note_bytes_max(settings.limits.note_bytes);
  limits.set_position_max_m(position_max_m);
  *welcome.mutable_content() = content;
  return welcome;
}

}  // namespace

struct Host::Parts {
  Parts(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
        Environment environment)
      : lobby(settings, catalog, environment),
        queries(catalog, environment.workers),
        context{settings, make_welcome(settings, lobby.content()), lobby, queries, environment} {}

  Lobby lobby;
  Queries queries;
  const Session::Context context;
  std::atomic<ClientId> clients_seen = 0;
};

Host::Host(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
           Environment environment)
    : parts_(std::make_unique<Parts>(settings, catalog, environment)) {}

Host::~Host() = default;

std::shared_ptr<Inlet> Host::connect(std::shared_ptr<Link> link, Remote remote) {
  const Environment& environment = parts_->context.environment;
  const HostSettings& settings = parts_->context.settings;
  const ClientId client_id = ++parts_->clients_seen;
  environment.log.write(LogLevel::info, {.client_id = client_id},
                        "connected from " + std::string(remote.address));

  auto session =
      std::make_shared<Session>(client_id, std::move(link),
                                rights_of(settings.directors, remote.is_loopback), parts_->context);
  const Instant deadline = environment.clock.now() + from_seconds(settings.limits.hello_s);
  environment.executor.run_at(deadline, [weak = std::weak_ptr(session)] {
    if (const auto waiting = weak.lock()) waiting->close_unless_greeted();
  });
  return session;
}

std::size_t Host::match_count() const { return parts_->lobby.match_count(); }

}  // namespace broadside
