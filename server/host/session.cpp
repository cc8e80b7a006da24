#include "server/host/session.hpp"

#include <fmt/format.h>

#include "proto/framing.hpp"
#include "server/host/replies.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {

Session::Session(ClientId client_id, std::shared_ptr<Link> link, Rights rights,
                 const Context& context)
    : context_(context),
      client_id_(client_id),
      link_(std::move(link)),
      rights_(rights),
      query_rate_(limits().queries_per_s) {}

std::size_t Session::message_bytes_max() const {
  return has_directed_ ? limits().director_frame_bytes : limits().frame_bytes;
}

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
    case v1::ClientMessage::kListMatches:
      return list(message.list_matches());
    case v1::ClientMessage::kCreateMatch:
      return create(message.create_match());
    case v1::ClientMessage::kJoin:
      return join(message.join());
    case v1::ClientMessage::kLeave:
      return leave();
    case v1::ClientMessage::kOrder:
      return submit(std::move(*message.mutable_order()));
    case v1::ClientMessage::kNote:
      return submit(std::move(*message.mutable_note()));
    case v1::ClientMessage::kPing:
      return answer(message.ping());
    case v1::ClientMessage::kQuery:
      return answer(message.query());
    case v1::ClientMessage::KIND_NOT_SET:
      return;
  }
}

void Session::hang_up(Hangup cause) {
  switch (cause) {
    case Hangup::malformed_frame:
      return close(v1::CLOSE_REASON_BAD_MESSAGE, "a frame must begin with its length as a varint");
    case Hangup::frame_too_large:
      return close(
          v1::CLOSE_REASON_FRAME_TOO_LARGE,
          fmt::format("a frame is longer than the limit of {} bytes (limits.{}frame_bytes)",
                      message_bytes_max(), has_directed_ ? "director_" : ""));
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
  quit_room();
  context_.environment.log.write(LogLevel::debug, {.client_id = client_id_}, "disconnected");
}

void Session::close_unless_greeted() {
  if (greeted_) return;
  close(v1::CLOSE_REASON_HELLO_TIMEOUT,
        fmt::format("no hello came within {} s (limits.hello_s)", limits().hello_s));
}

void Session::greet(const v1::Hello& hello) {
  greeted_ = true;
  name_ = hello.player_name();
  v1::ServerMessage message;
  *message.mutable_welcome() = context_.welcome;
  message.mutable_welcome()->set_client_id(client_id_);
  send(message);
}

void Session::list(const v1::ListMatches& request) {
  v1::ServerMessage message;
  *message.mutable_match_list() = context_.lobby.list(request);
  send(message);
}

void Session::create(const v1::CreateMatch& request) {
  v1::ServerMessage message;
  *message.mutable_match_created() = context_.lobby.create(client_id_, rights_, request);
  send(message);
}

void Session::join(const v1::Join& request) {
  if (running_room()) return send(join_refused(v1::REFUSAL_ALREADY_JOINED));
  quit_room();
  tap_ = std::make_shared<Tap>(link_);
  const auto admission = context_.lobby.join({client_id_, tap_, name_}, rights_, request);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&admission)) {
    return send(join_refused(*refusal));
  }
  room_ = std::get<std::weak_ptr<Room>>(admission);
  if (request.role() == v1::ROLE_DIRECTOR) has_directed_ = true;
}

void Session::leave() {
  quit_room();
  v1::ServerMessage message;
  message.mutable_left_match();
  send(message);
}

void Session::submit(v1::Order order) {
  const std::uint32_t order_id = order.order_id();
  const auto room = room_.lock();
  if (!room) return send(order_refused(order_id, refusal_without_match(order)));
  if (const auto refusal = room->door().submit(client_id_, std::move(order))) {
    send(order_refused(order_id, *refusal));
  }
}

void Session::submit(v1::Note note) {
  const auto room = room_.lock();
  if (!room) return send(note_refused(v1::REFUSAL_NO_SUCH_MATCH));
  if (const auto refusal = room->door().submit(client_id_, std::move(note))) {
    send(note_refused(*refusal));
  }
}

void Session::answer(const v1::Ping& ping) {
  v1::ServerMessage message;
  v1::Pong& pong = *message.mutable_pong();
  pong.set_client_time_s(ping.client_time_s());
  if (const auto room = running_room()) {
    pong.set_match_id(room->id());
    pong.set_time_s(room->time_s());
  }
  send(message);
}

void Session::answer(const v1::Query& query) {
  const auto room = running_room();
  const MatchPlan& plan = room ? room->plan() : context_.settings.match;
  if (!query_rate_.allows(context_.environment.clock.now()) ||
      !context_.queries.ask(query, plan.battle, link_)) {
    send(query_refused(query.query_id(), v1::REFUSAL_TOO_MANY_QUERIES));
  }
}

std::shared_ptr<Room> Session::running_room() const {
  const auto room = room_.lock();
  return room && !room->door().is_closed() ? room : nullptr;
}

void Session::quit_room() {
  if (tap_) std::exchange(tap_, nullptr)->shut();
  if (const auto room = std::exchange(room_, {}).lock()) room->door().leave(client_id_);
}

void Session::send(const v1::ServerMessage& message) { link_->send(to_frame(message), {}); }

void Session::close(v1::CloseReason reason, const std::string& detail) {
  if (closed_.exchange(true)) return;
  v1::ServerMessage message;
  message.mutable_closing()->set_reason(reason);
  message.mutable_closing()->set_detail(detail);
  link_->close(to_frame(message));
  const bool at_fault = reason != v1::CLOSE_REASON_SERVER_STOPPING;
  context_.environment.log.write(at_fault ? LogLevel::warning : LogLevel::debug,
                                 {.client_id = client_id_}, "closed: " + detail);
}

}  // namespace broadside
