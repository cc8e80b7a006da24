#include "server/host/session.hpp"

#include <fmt/format.h>

#include "armor_meshes/import/text.hpp"
#include "proto/framing.hpp"

namespace broadside {

Session::Session(ClientId client_id, std::shared_ptr<Link> link, const Context& context)
    : context_(context), guest_{.client_id = client_id, .link = std::move(link)} {}

void Session::receive(std::string_view bytes) {
  if (closed_) return;
  v1::ClientMessage message;
  if (const auto violation = read_client_message(bytes, message)) {
    return close(violation->reason, violation->detail);
  }
  if (message.has_hello() == greeted_) {
    return close(v1::CLOSE_REASON_BAD_MESSAGE, "hello must come first, and only once");
  }
  switch (message.kind_case()) {
    case v1::ClientMessage::kHello:
      return greet(message.hello());
    case v1::ClientMessage::kJoin:
      return join(message.join());
    case v1::ClientMessage::kOrder:
      return submit(std::move(*message.mutable_order()));
    case v1::ClientMessage::kPing:
      return answer(message.ping());
    case v1::ClientMessage::KIND_NOT_SET:
      return;
  }
}

void Session::hang_up(Hangup cause) {
  switch (cause) {
    case Hangup::malformed_frame:
      return close(v1::CLOSE_REASON_BAD_MESSAGE, "a frame must begin with its length as a varint");
    case Hangup::frame_too_large:
      return close(v1::CLOSE_REASON_FRAME_TOO_LARGE,
                   fmt::format("a frame is longer than the limit of {} bytes (limits.frame_bytes)",
                               context_.limits.frame_bytes));
    case Hangup::too_slow:
      return close(
          v1::CLOSE_REASON_TOO_SLOW,
          "the client is not reading what it is sent (limits.outbox_bytes, limits.stall_s)");
    case Hangup::server_stopping:
      return close(v1::CLOSE_REASON_SERVER_STOPPING, "the server is stopping");
  }
}

void Session::disconnect() {
  closed_ = true;
  if (const auto room = running_room()) room->door().leave(membership_.ticket);
  context_.log.write(LogLevel::debug, {.client_id = guest_.client_id}, "disconnected");
}

void Session::close_unless_greeted() {
  if (greeted_) return;
  close(v1::CLOSE_REASON_HELLO_TIMEOUT,
        fmt::format("no hello came within {} s (limits.hello_s)", context_.limits.hello_s));
}

void Session::greet(const v1::Hello& hello) {
  greeted_ = true;
  guest_.name = hello.player_name();
  v1::ServerMessage message;
  *message.mutable_welcome() = context_.welcome;
  message.mutable_welcome()->set_client_id(guest_.client_id);
  send(message);
}

void Session::join(const v1::Join& request) {
  const auto outcome =
      running_room() ? v1::REFUSAL_ALREADY_JOINED : context_.lobby.join(guest_, request);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&outcome)) {
    v1::ServerMessage message;
    message.mutable_join_refused()->set_refusal(*refusal);
    return send(message);
  }
  membership_ = std::get<Membership>(outcome);
  if (const auto room = membership_.room.lock()) {
    const SeatId seat_id = membership_.ticket.seat_id;
    const std::string place =
        seat_id == no_seat ? "as a spectator" : fmt::format("in seat {}", seat_id);
    context_.log.write(LogLevel::info, {room->id(), guest_.client_id},
                       fmt::format("{} joined {}", in_quotes(guest_.name), place));
  }
}

void Session::submit(v1::Order order) {
  const std::uint32_t order_id = order.order_id();
  const auto room = membership_.room.lock();
  const std::optional<v1::Refusal> refusal =
      room ? room->door().submit(membership_.ticket, std::move(order)) : v1::REFUSAL_NO_SHIP;
  if (!refusal) return;
  v1::ServerMessage message;
  message.mutable_order_result()->set_order_id(order_id);
  message.mutable_order_result()->set_refusal(*refusal);
  send(message);
}

void Session::answer(const v1::Ping& ping) {
  v1::ServerMessage message;
  v1::Pong& pong = *message.mutable_pong();
  pong.set_client_time_s(ping.client_time_s());
  if (const auto room = membership_.room.lock()) {
    pong.set_match_id(room->id());
    pong.set_time_s(room->time_s());
  }
  send(message);
}

std::shared_ptr<Room> Session::running_room() const {
  const auto room = membership_.room.lock();
  return room && !room->door().is_closed() ? room : nullptr;
}

void Session::send(const v1::ServerMessage& message) { guest_.link->send(to_frame(message), {}); }

void Session::close(v1::CloseReason reason, const std::string& detail) {
  if (closed_.exchange(true)) return;
  v1::ServerMessage message;
  message.mutable_closing()->set_reason(reason);
  message.mutable_closing()->set_detail(detail);
  guest_.link->close(to_frame(message));
  const bool at_fault = reason != v1::CLOSE_REASON_SERVER_STOPPING;
  context_.log.write(at_fault ? LogLevel::warning : LogLevel::debug,
                     {.client_id = guest_.client_id}, "closed: " + detail);
}

}  // namespace broadside
