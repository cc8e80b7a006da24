#include "broadside/client.hpp"

#include "clients/cpp/client_core.hpp"

namespace broadside {

struct Client::Impl {
  ClientCore core;
};

Client::Client(Network& network, const Address& server, const std::string& player_name,
               Handler handler, ClientOptions options)
    : impl_(new Impl{{network, server, player_name, std::move(handler), std::move(options)}}) {}

Client::~Client() = default;

void Client::play(std::uint32_t match_id, std::uint32_t team, const std::string& ship_class) {
  v1::ClientMessage message = join_message(v1::ROLE_PLAYER, match_id);
  message.mutable_join()->set_team(team);
  message.mutable_join()->set_ship_class(ship_class);
  send(message);
}

void Client::spectate(std::uint32_t match_id) { send(join_message(v1::ROLE_SPECTATOR, match_id)); }

void Client::direct(std::uint32_t match_id) { send(join_message(v1::ROLE_DIRECTOR, match_id)); }

std::uint32_t Client::give(v1::Order order) { return impl_->core.give(std::move(order)); }
bool Client::send(const v1::ClientMessage& message) { return impl_->core.send(message); }
std::optional<double> Client::match_time_s() const { return impl_->core.match_time_s(); }
Client::Counts Client::counts() const { return impl_->core.counts(); }
bool Client::is_away() const { return impl_->core.is_away(); }
const std::optional<std::string>& Client::end() const { return impl_->core.end(); }

}  // namespace broadside
