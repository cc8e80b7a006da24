#include "clients/cpp/client.hpp"

#include <array>
#include <cstddef>

#include "proto/messages.hpp"

namespace broadside {
namespace {

// Far above what a server sends: it cuts even a recap into frames of about 1 MiB.
constexpr std::size_t message_bytes_max = 64 << 20;
constexpr double ping_interval_s = 2;

v1::ClientMessage join_message(v1::Role role, std::uint32_t match_id) {
  v1::ClientMessage message;
  message.mutable_join()->set_role(role);
  message.mutable_join()->set_match_id(match_id);
  return message;
}

}  // namespace

Client::Client(Network& network, const Address& server, const std::string& player_name,
               Handler handler)
    : network_(network), handler_(std::move(handler)), stream_(network.connect(server, *this)) {
  v1::ClientMessage message;
  message.mutable_hello()->set_protocol_version(protocol_version);
  message.mutable_hello()->set_player_name(player_name);
  send(message);
}

void Client::play(std::uint32_t match_id, std::uint32_t team, const std::string& ship_class) {
  v1::ClientMessage message = join_message(v1::ROLE_PLAYER, match_id);
  message.mutable_join()->set_team(team);
  message.mutable_join()->set_ship_class(ship_class);
  send(message);
}

void Client::spectate(std::uint32_t match_id) { send(join_message(v1::ROLE_SPECTATOR, match_id)); }

void Client::direct(std::uint32_t match_id) { send(join_message(v1::ROLE_DIRECTOR, match_id)); }

std::uint32_t Client::give(v1::Order order) {
  order.set_order_id(++last_order_id_);
  v1::ClientMessage message;
  *message.mutable_order() = std::move(order);
  send(message);
  return last_order_id_;
}

void Client::send(const v1::ClientMessage& message) {
  if (stream_) stream_->write(to_frame(message));
}

std::optional<double> Client::match_time_s() const {
  if (match_id_ == 0) return std::nullopt;
  return stepped_time_s_ ? stepped_time_s_ : clock_.match_time_s(network_.now_s());
}

void Client::on_bytes(std::string_view bytes) {
  counts_.bytes += bytes.size();
  frames_.feed(bytes);
  while (!end_) {
    const auto [status, message] = frames_.next(message_bytes_max);
    if (status == FrameReader::Status::incomplete) return;
    if (status == FrameReader::Status::complete) {
      receive(message);
    } else {
      on_end("the server sent a frame that cannot be read");
    }
  }
}

void Client::on_end(std::string_view cause) {
  if (!end_) end_ = cause;
  stream_.reset();
}

void Client::receive(std::string_view bytes) {
  // A snapshot fits in this block, and so is read without one allocation for each ship.
  alignas(std::max_align_t) std::array<char, 16384> block;
  google::protobuf::Arena arena(block.data(), block.size());
  v1::ServerMessage& message = *v1::ServerMessage::default_instance().New(&arena);
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return on_end("the server sent a message that cannot be read");
  }
  note(message);
  handler_(message);
}

void Client::note(const v1::ServerMessage& message) {
  if (message.has_snapshot() && stepped_time_s_) {
    stepped_time_s_ = message.snapshot().time_s();
  } else if (message.has_snapshot()) {
    ping_if_due();
  } else if (message.has_event_batch()) {
    count(message.event_batch());
  } else if (message.has_pong() && message.pong().match_id() == match_id_) {
    clock_.add(message.pong().client_time_s(), message.pong().time_s(), network_.now_s());
  } else if (message.has_joined()) {
    const v1::Joined& joined = message.joined();
    enter(joined.match_id(), joined.settings().kind() == v1::MATCH_KIND_STEPPED);
  } else if (message.has_left_match()) {
    enter(0, false);
  } else if (message.has_recap()) {
    next_event_number_ = message.recap().next_event_number();
  } else if (message.has_closing()) {
    on_end(message.closing().detail());
  }
}

void Client::count(const v1::EventBatch& batch) {
  if (batch.first_number() > next_event_number_) {
    counts_.lost_events += batch.first_number() - next_event_number_;
  }
  next_event_number_ = batch.first_number() + batch.events_size();
  counts_.events += batch.events_size();
  for (const v1::Event& event : batch.events()) {
    if (event.kind_case() == v1::Event::KIND_NOT_SET) ++counts_.unknown_events;
  }
}

// Snapshots are the heartbeat, which spares every client a timer.
void Client::ping_if_due() {
  const double now_s = network_.now_s();
  if (now_s < next_ping_s_) return;
  next_ping_s_ = now_s + ping_interval_s;
  v1::ClientMessage message;
  message.mutable_ping()->set_client_time_s(now_s);
  send(message);
}

void Client::enter(std::uint32_t match_id, bool stepped) {
  match_id_ = match_id;
  clock_ = {};
  next_ping_s_ = network_.now_s();
  stepped_time_s_.reset();
  if (stepped) stepped_time_s_ = 0;
}

}  // namespace broadside
