#include "server/host/session/session.hpp"

#include <fmt/format.h>

#include "proto/framing.hpp"
#include "server/host/session/refusals.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/close_reasons.hpp"
#include "server/wire/compact/layout.hpp"

namespace broadside {
namespace {

// One answer can be megabytes, and a client needs one only for a new hash.
constexpr double contents_per_minute = 10;

}  // namespace

Session::Session(ClientId client_id, std::shared_ptr<Link> link, const PeerInfo& peer,
                 Context& context)
    : context_(context),
      client_id_(client_id),
      link_(std::move(link)),
      is_loopback_(peer.is_loopback),
      network_(peer.network),
      last_received_(now()) {
  ++context_.clients;
}

// A match may still hold the channel, which calls back into this session until it is detached.
Session::~Session() {
  if (channel_) channel_->detach();
}

std::size_t Session::message_bytes_max() const {
  const Lobby::MessageLimits& limits = context_.lobby.message_limits();
  return has_directed_ ? limits.director_frame_bytes : limits.frame_bytes;
}

void Session::receive(std::string_view bytes, double waited_s) {
  if (closed_) return;
  last_received_ = now();
  const Lobby::MessageLimits& limits = context_.lobby.message_limits();
  if (!has_directed_ &&
      !message_rate_.allows(last_received_, limits.messages_per_s, limits.idle_s)) {
    return close_for_flood();
  }
  v1::ClientMessage message;
  if (const auto violation = read_client_message(bytes, message)) {
    return close(violation->reason, violation->detail);
  }
  if (message.has_hello() == has_hello_) {
    return close(v1::CLOSE_REASON_BAD_MESSAGE, "hello must come first, and only once");
  }
  // Lobby requests cost far more than orders, so they cannot be saved up.
  const bool is_request =
      message.has_list_matches() || message.has_create_match() || message.has_join();
  if (is_request && !has_directed_ &&
      !allows(IdentityLimits::Kind::lobby_requests, limits.messages_per_s)) {
    return close_for_flood();
  }
  switch (message.kind_case()) {
    case v1::ClientMessage::kHello:
      return handle_hello(message.hello());
    case v1::ClientMessage::kListMatches:
      return list(message.list_matches());
    case v1::ClientMessage::kCreateMatch:
      return create(message.create_match());
    case v1::ClientMessage::kJoin:
      return join(message.join());
    case v1::ClientMessage::kLeave:
      return leave();
    case v1::ClientMessage::kOrder:
      return submit(std::move(*message.mutable_order()),
                    last_received_.load() - from_seconds(waited_s));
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
  if (has_hello_) last_received_ = now();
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
  if (!closed_.exchange(true)) context_.environment.meter.record_close("client_left");
  --context_.clients;
  leave_match(false);
  context_.environment.log.write(LogLevel::debug, {.client_id = client_id_}, "disconnected");
}

void Session::watch_for_timeout() {
  if (closed_) return;
  const HostLimits limits = this->limits();
  const bool has_hello = has_hello_;
  const Instant deadline =
      last_received_.load() + from_seconds(has_hello ? limits.idle_s : limits.hello_s);
  if (now() < deadline) {
    // A hello that arrives meanwhile starts the idle timeout, which may expire first.
    const Instant next_check = std::min(deadline, now() + from_seconds(limits.idle_s));
    context_.environment.executor.run_at(next_check, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->watch_for_timeout();
    });
  } else if (has_hello) {
    close(v1::CLOSE_REASON_IDLE,
          fmt::format("no message arrived for {} s (limits.idle_s); send pings", limits.idle_s));
  } else {
    close(v1::CLOSE_REASON_HELLO_TIMEOUT,
          fmt::format("no hello arrived within {} s (limits.hello_s)", limits.hello_s));
  }
}

void Session::handle_hello(const v1::Hello& hello) {
  const std::shared_ptr<const ConfigSnapshot> config = context_.lobby.config();
  auto verdict = identify(hello, is_loopback_, network_, config->settings, context_.environment);
  if (const auto* const bad = std::get_if<BadToken>(&verdict)) {
    return close(v1::CLOSE_REASON_BAD_TOKEN, bad->cause);
  }
  has_hello_ = true;
  credentials_ = std::get<Credentials>(std::move(verdict));
  welcome_content_ = config->content_set;
  offered_content_[0] = config->content_set->bytes;
  omits_content_ = hello.omit_content();
  v1::ServerMessage message;
  *message.mutable_welcome() = config->welcome;
  message.mutable_welcome()->set_client_id(client_id_);
  message.mutable_welcome()->set_resume_key(credentials_.resume_key);
  if (!omits_content_) *message.mutable_welcome()->mutable_content() = config->content_set->content;
  wants_compact_ = hello.encoding() == v1::ENCODING_COMPACT;
  if (wants_compact_)
    *message.mutable_welcome()->mutable_compact_layout() = compact::layout().message;
  send_large(message);
}

void Session::list(const v1::ListMatches& request) {
  v1::ServerMessage message;
  *message.mutable_match_list() = context_.lobby.list(credentials_.rights, request);
  send(message);
}

void Session::create(const v1::CreateMatch& request) {
  v1::ServerMessage message;
  *message.mutable_match_created() = context_.lobby.create(client_id_, credentials_, request);
  send(message);
}

void Session::join(const v1::Join& request) {
  if (running_match()) return send(join_refused(v1::REFUSAL_ALREADY_JOINED));
  if (request.has_resume() &&
      !allows(IdentityLimits::Kind::resumes, limits().resumes_per_minute, 60)) {
    return send(join_refused(v1::REFUSAL_TOO_MANY_RESUMES));
  }
  leave_match(false);
  channel_ = std::make_shared<MatchChannel>(
      link_, [this](v1::CloseReason reason, const std::string& detail) { close(reason, detail); });
  const auto admission =
      context_.lobby.join({client_id_, channel_, credentials_, welcome_content_.lock(), request,
                           wants_compact_, omits_content_});
  if (const auto* const refusal = std::get_if<v1::Refusal>(&admission)) {
    return send(join_refused(*refusal));
  }
  match_ = std::get<std::weak_ptr<Match>>(admission);
  if (request.role() == v1::ROLE_DIRECTOR) has_directed_ = true;
  if (const auto match = match_.lock()) {
    offered_content_[1] = match->content_set()->bytes;
    is_in_lockstep_ = match->plan().kind == MatchKind::stepped;
  }
}

void Session::leave() {
  leave_match(true);
  v1::ServerMessage message;
  message.mutable_left_match();
  send(message);
}

void Session::submit(v1::Order order, Instant arrived_at) {
  const auto match = match_.lock();
  if (!match) return send(order_refused(order.order_id(), refusal_without_match(order)));
  if (const auto refused = match->inbox().submit(client_id_, std::move(order), arrived_at)) {
    send(order_refused(refused->order_id, refused->refusal));
  }
}

void Session::submit(v1::Note note) {
  const auto match = match_.lock();
  if (!match) return send(note_refused(v1::REFUSAL_NO_SUCH_MATCH));
  if (const auto refusal = match->inbox().submit(client_id_, std::move(note))) {
    send(note_refused(*refusal));
  }
}

void Session::answer(const v1::Ping& ping) {
  v1::ServerMessage message;
  v1::Pong& pong = *message.mutable_pong();
  pong.set_client_time_s(ping.client_time_s());
  if (const auto match = running_match()) {
    pong.set_match_id(match->id());
    pong.set_time_s(match->time_s());
  }
  send(message);
}

void Session::answer(const v1::Query& query) {
  if (query.has_content()) return send_content(query);
  const auto match = running_match();
  const std::shared_ptr<const ConfigSnapshot> config = context_.lobby.config();
  const MatchPlan& plan = match ? match->plan() : config->settings.match;
  const std::shared_ptr<ContentSet>& content = match ? match->content_set() : config->content_set;
  const QueryContext context{plan.battle, credentials_.rights, credentials_.origin,
                             context_.environment.journal, welcome_content_.lock() != content};
  const auto task = [content, query, context, link = link_] {
    v1::ServerMessage message;
    *message.mutable_answer() = content->queries.answer(query, context);
    link->send(to_frame(message), {});
  };
  FairQueue& queue = is_slow(query) ? context_.slow_queries : context_.quick_queries;
  if (!allows(IdentityLimits::Kind::queries, config->settings.limits.queries_per_s) ||
      !queue.add(credentials_.origin, task)) {
    send(query_refused(query.query_id(), v1::REFUSAL_TOO_MANY_QUERIES));
  }
}

void Session::send_content(const v1::Query& query) {
  const auto content = std::ranges::find_if(offered_content_, [&](const auto& offered) {
    return offered && offered->hash == query.content().content_hash();
  });
  if (content == offered_content_.end()) {
    return send(query_refused(query.query_id(), v1::REFUSAL_UNKNOWN_CONTENT));
  }
  if (!content_rate_.allows(now(), contents_per_minute, 60)) {
    return send(query_refused(query.query_id(), v1::REFUSAL_TOO_MANY_QUERIES));
  }
  v1::ServerMessage message;
  message.mutable_answer()->set_query_id(query.query_id());
  message.mutable_answer()->mutable_content()->set_data((*content)->data);
  send_large(message);
}

bool Session::allows(IdentityLimits::Kind kind, double count, double span_s) const {
  return context_.identity_limits.allows(credentials_.identity, kind, now(), count, span_s);
}

std::shared_ptr<Match> Session::running_match() const {
  const auto match = match_.lock();
  return match && !match->has_ended() ? match : nullptr;
}

void Session::leave_match(bool permanently) {
  is_in_lockstep_ = false;
  if (channel_) std::exchange(channel_, nullptr)->detach();
  if (const auto match = std::exchange(match_, {}).lock())
    match->inbox().leave(client_id_, permanently);
}

void Session::send(const v1::ServerMessage& message) { link_->send(to_frame(message), {}); }

// The outbox gets room for the message on top of its usual limit.
void Session::send_large(const v1::ServerMessage& message) {
  const std::string frame = to_frame(message);
  link_->send_burst(frame, {}, frame.size() + limits().outbox_bytes);
}

void Session::close_for_flood() {
  close(v1::CLOSE_REASON_TOO_MANY_MESSAGES,
        fmt::format("more than {} messages a second (limits.messages_per_s)",
                    limits().messages_per_s));
}

void Session::close(v1::CloseReason reason, const std::string& detail) {
  if (closed_.exchange(true)) return;
  v1::ServerMessage message;
  message.mutable_closing()->set_reason(reason);
  message.mutable_closing()->set_detail(detail);
  message.mutable_closing()->set_may_resume(may_resume_after(reason));
  link_->close(to_frame(message));
  context_.environment.meter.record_close(metric_label(reason));
  const bool at_fault =
      reason != v1::CLOSE_REASON_SERVER_STOPPING && reason != v1::CLOSE_REASON_REPLACED;
  context_.environment.log.write(at_fault ? LogLevel::warning : LogLevel::debug,
                                 {.client_id = client_id_}, "closed: " + detail);
}

}  // namespace broadside
