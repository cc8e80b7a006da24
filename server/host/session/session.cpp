#include "server/host/session/session.hpp"

#include <fmt/format.h>

#include "proto/framing.hpp"
#include "server/host/session/refusals.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/close_reasons.hpp"

namespace broadside {

Session::Session(ClientId client_id, std::shared_ptr<Link> link, bool is_loopback, Context& context)
    : context_(context),
      client_id_(client_id),
      link_(std::move(link)),
      is_loopback_(is_loopback),
      heard_(now()) {
  ++context_.clients;
}

// A match may still hold the tap, which calls back here until it is shut.
Session::~Session() {
  if (tap_) tap_->shut();
}

std::size_t Session::message_bytes_max() const {
  return has_directed_ ? limits().director_frame_bytes : limits().frame_bytes;
}

void Session::receive(std::string_view bytes) {
  if (closed_) return;
  heard_ = now();
  if (const double per_s = limits().messages_per_s;
      !has_directed_ && !message_rate_.allows(heard_, per_s)) {
    return close(v1::CLOSE_REASON_TOO_MANY_MESSAGES,
                 fmt::format("more than {} messages a second (limits.messages_per_s)", per_s));
  }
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

void Session::keep_alive() {
  if (greeted_) heard_ = now();
}

void Session::hang_up(Hangup cause) {
  switch (cause) {
    case Hangup::malformed_frame:
      return close(v1::CLOSE_REASON_BAD_MESSAGE, "a frame must begin with its length as a varint");
    case Hangup::not_binary:
      return close(v1::CLOSE_REASON_BAD_MESSAGE, "a WebSocket message must be binary, not text");
    case Hangup::too_many_control_frames:
      return close(v1::CLOSE_REASON_TOO_MANY_MESSAGES, "too many WebSocket pings; send fewer");
    case Hangup::frame_too_large:
      return close(
          v1::CLOSE_REASON_FRAME_TOO_LARGE,
          fmt::format("a frame is longer than the limit of {} bytes (limits.{}frame_bytes)",
                      message_bytes_max(), has_directed_ ? "director_" : ""));
    case Hangup::too_slow:
      return close(
          v1::CLOSE_REASON_TOO_SLOW,
          "the client is not reading what it is sent (limits.outbox_bytes, limits.stall_s)");
    case Hangup::too_many_connections:
      return close(v1::CLOSE_REASON_TOO_MANY_CONNECTIONS,
                   "too many connections (limits.connections, limits.connections_per_address)");
    case Hangup::server_stopping:
      return close(v1::CLOSE_REASON_SERVER_STOPPING, "the server is stopping");
  }
}

void Session::disconnect() {
  if (!closed_.exchange(true)) context_.environment.meter.note_close("client_left");
  --context_.clients;
  quit_room(false);
  context_.environment.log.write(LogLevel::debug, {.client_id = client_id_}, "disconnected");
}

void Session::watch_silence() {
  if (closed_) return;
  const HostLimits limits = this->limits();
  const bool greeted = greeted_;
  const Instant deadline = heard_.load() + from_seconds(greeted ? limits.idle_s : limits.hello_s);
  if (now() < deadline) {
    // No later than a hello that came now could bring it.
    const Instant look_again = std::min(deadline, now() + from_seconds(limits.idle_s));
    context_.environment.executor.run_at(look_again, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->watch_silence();
    });
  } else if (greeted) {
    close(v1::CLOSE_REASON_IDLE,
          fmt::format("nothing came for {} s (limits.idle_s); send pings", limits.idle_s));
  } else {
    close(v1::CLOSE_REASON_HELLO_TIMEOUT,
          fmt::format("no hello came within {} s (limits.hello_s)", limits.hello_s));
  }
}

void Session::greet(const v1::Hello& hello) {
  const std::shared_ptr<const Edition> edition = context_.lobby.edition();
  auto verdict = identify(hello, is_loopback_, edition->settings, context_.environment);
  if (const auto* const bad = std::get_if<BadToken>(&verdict)) {
    return close(v1::CLOSE_REASON_BAD_TOKEN, bad->cause);
  }
  greeted_ = true;
  credentials_ = std::get<Credentials>(std::move(verdict));
  welcomed_with_ = edition->stock;
  v1::ServerMessage message;
  *message.mutable_welcome() = edition->welcome;
  message.mutable_welcome()->set_client_id(client_id_);
  message.mutable_welcome()->set_resume_key(credentials_.resume_key);
  send(message);
}

void Session::list(const v1::ListMatches& request) {
  v1::ServerMessage message;
  *message.mutable_match_list() = context_.lobby.list(credentials_.rights, request);
  send(message);
}

void Session::create(const v1::CreateMatch& request) {
  v1::ServerMessage message;
  *message.mutable_match_created() =
      context_.lobby.create(client_id_, credentials_.rights, request);
  send(message);
}

void Session::join(const v1::Join& request) {
  if (running_room()) return send(join_refused(v1::REFUSAL_ALREADY_JOINED));
  if (request.has_resume() && !resume_rate_.allows(now(), limits().resumes_per_minute, 60)) {
    return send(join_refused(v1::REFUSAL_TOO_MANY_RESUMES));
  }
  quit_room(false);
  tap_ = std::make_shared<Tap>(
      link_, [this](v1::CloseReason reason, const std::string& detail) { close(reason, detail); });
  const auto admission =
      context_.lobby.join({client_id_, tap_, credentials_, welcomed_with_.lock(), request});
  if (const auto* const refusal = std::get_if<v1::Refusal>(&admission)) {
    return send(join_refused(*refusal));
  }
  room_ = std::get<std::weak_ptr<Room>>(admission);
  if (request.role() == v1::ROLE_DIRECTOR) has_directed_ = true;
}

void Session::leave() {
  quit_room(true);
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
  const std::shared_ptr<const Edition> edition = context_.lobby.edition();
  const MatchPlan& plan = room ? room->plan() : edition->settings.match;
  Stock& stock = room ? *room->stock() : *edition->stock;
  const Asker asker{plan.battle, credentials_.rights, context_.environment.journal,
                    welcomed_with_.lock().get() != &stock};
  if (!query_rate_.allows(now(), edition->settings.limits.queries_per_s) ||
      !stock.queries.ask(query, asker, link_)) {
    send(query_refused(query.query_id(), v1::REFUSAL_TOO_MANY_QUERIES));
  }
}

std::shared_ptr<Room> Session::running_room() const {
  const auto room = room_.lock();
  return room && !room->door().has_ended() ? room : nullptr;
}

void Session::quit_room(bool for_good) {
  if (tap_) std::exchange(tap_, nullptr)->shut();
  if (const auto room = std::exchange(room_, {}).lock()) room->door().leave(client_id_, for_good);
}

void Session::send(const v1::ServerMessage& message) { link_->send(to_frame(message), {}); }

void Session::close(v1::CloseReason reason, const std::string& detail) {
  if (closed_.exchange(true)) return;
  v1::ServerMessage message;
  message.mutable_closing()->set_reason(reason);
  message.mutable_closing()->set_detail(detail);
  message.mutable_closing()->set_may_resume(may_resume_after(reason));
  link_->close(to_frame(message));
  context_.environment.meter.note_close(metric_label(reason));
  const bool at_fault =
      reason != v1::CLOSE_REASON_SERVER_STOPPING && reason != v1::CLOSE_REASON_REPLACED;
  context_.environment.log.write(at_fault ? LogLevel::warning : LogLevel::debug,
                                 {.client_id = client_id_}, "closed: " + detail);
}

}  // namespace broadside
