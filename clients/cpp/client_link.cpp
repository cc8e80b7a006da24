#include "clients/cpp/client_link.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <stdexcept>

#include "proto/messages.hpp"

namespace broadside {
namespace {

// This is far above what a server sends, since it splits even a recap into frames of about 1 MiB.
constexpr std::size_t message_bytes_max = 64 << 20;

constexpr double heartbeat_s_min = 0.01;
constexpr double heartbeat_s_max = 2;
constexpr double backoff_s_min = 0.1;
constexpr double backoff_s_max = 1.5;

// At a third of the timeout, two pings in a row may be late without either side timing out.
double heartbeat_within_s(double timeout_s) {
  return std::clamp(timeout_s / 3, heartbeat_s_min, heartbeat_s_max);
}

}  // namespace

ClientLink::ClientLink(Network& network, Address server, std::string player_name,
                       const ClientOptions& options, Callbacks callbacks)
    : network_(network),
      server_(std::move(server)),
      player_name_(std::move(player_name)),
      options_(options),
      callbacks_(std::move(callbacks)),
      heartbeat_s_(heartbeat_within_s(options.silence_s)) {
  if (std::isnan(options.silence_s) || options.silence_s <= 0 || std::isnan(options.give_up_s)) {
    throw std::invalid_argument("silence_s must be above 0, and give_up_s a number");
  }
  connect();
}

// Ends the client if a user callback throws. A message may then be half handled and the network may
// stop reading, so continuing would report a false server failure.
template <class Work>
void ClientLink::end_if_thrown(const Work& work) {
  try {
    work();
  } catch (...) {
    if (!end_) finish("a call to the program's own code threw an exception");
    throw;
  }
}

void ClientLink::write(std::string_view frame) {
  if (stream_) stream_->write(frame);
}

void ClientLink::ping() {
  v1::ClientMessage message;
  message.mutable_ping()->set_client_time_s(network_.now_s());
  write(to_frame(message));
}

void ClientLink::drop(const std::string& cause) {
  if (stream_) schedule_reconnect(cause);
}

void ClientLink::schedule_reconnect(const std::string& cause) {
  if (!resume_key_ || options_.give_up_s <= 0) return finish(cause);
  const double now_s = network_.now_s();
  if (!give_up_at_s_) give_up_at_s_ = now_s + options_.give_up_s;
  if (now_s >= *give_up_at_s_) return finish("gave up trying to resume: " + cause);

  stream_.reset();
  backoff_s_ = std::clamp(2 * backoff_s_, backoff_s_min, backoff_s_max);
  const double wait_s = backoff_s_ * (1 + network_.random_share()) / 2;
  timer_ = network_.call_at(std::min(now_s + wait_s, *give_up_at_s_),
                            [this] { end_if_thrown([this] { reconnect(); }); });
  callbacks_.on_drop(cause);
}

void ClientLink::reset_backoff() {
  give_up_at_s_.reset();
  backoff_s_ = 0;
}

void ClientLink::on_bytes(std::string_view bytes) {
  bytes_received_ += bytes.size();
  silent_s_ = 0;
  frames_.feed(bytes);
  while (stream_) {
    const auto [status, message] = frames_.next(message_bytes_max);
    if (status == FrameReader::Status::incomplete) return;
    if (status == FrameReader::Status::complete) {
      end_if_thrown([this, whole = message] { receive(whole); });
    } else {
      finish("the server sent a frame that cannot be read");
    }
  }
}

void ClientLink::on_end(std::string_view cause) {
  end_if_thrown([&] { drop(std::string(cause)); });
}

void ClientLink::connect() {
  v1::ClientMessage message;
  v1::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(protocol_version);
  hello.set_player_name(player_name_);
  if (options_.compact) hello.set_encoding(v1::ENCODING_COMPACT);
  if (options_.token) hello.set_token(options_.token());
  if (resume_key_) hello.set_resume_key(*resume_key_);

  if (options_.content_cache) {
    hello.set_omit_content(true);
    content_.emplace(*options_.content_cache);
  }

  frames_ = {};
  silent_s_ = 0;
  stream_ = network_.connect(server_, *this);
  write(to_frame(message));
  schedule_heartbeat();
}

// The token service may be down along with the server, so its exception counts as a failed attempt.
void ClientLink::reconnect() {
  try {
    connect();
  } catch (const std::exception& error) {
    schedule_reconnect(error.what());
  }
}

void ClientLink::receive(std::string_view bytes) {
  alignas(std::max_align_t) std::array<char, 16384> block;  // Most messages need no more.
  google::protobuf::Arena arena(block.data(), block.size());
  v1::ServerMessage& message = *v1::ServerMessage::default_instance().New(&arena);
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return finish("the server sent a message that cannot be read");
  }
  if (message.has_welcome()) decoder_ = {message.welcome().compact_layout(), message_bytes_max};
  try {
    if (message.has_compact_names()) return decoder_.add(message.compact_names());
    if (message.has_compact_events()) {
      v1::ServerMessage& plain = *message.New(&arena);
      decoder_.decode(message.compact_events(), plain);
      return filter(plain);
    }
    if (!message.has_compact_snapshot()) return filter(message);

    // A reused snapshot keeps the memory for its ships, which halves the time to fill it. It is
    // moved out while in use, in case the handler runs another client.
    thread_local std::unique_ptr<v1::ServerMessage> spare;
    auto plain = spare ? std::move(spare) : std::make_unique<v1::ServerMessage>();
    v1::Snapshot& snapshot = *plain->mutable_snapshot();
    decoder_.advance(message.compact_snapshot(), snapshot);
    if (!options_.wants_ships || options_.wants_ships(snapshot.time_s())) {
      decoder_.add_ships(snapshot);
    }
    filter(*plain);
    spare = std::move(plain);
  } catch (const CompactDecoder::Malformed& fault) {
    finish(std::string("the server sent a compact message that cannot be read: ") + fault.what());
  }
}

void ClientLink::filter(v1::ServerMessage& message) {
  if (!content_ || content_->lets_through(message)) return handle(message);
  if (!content_->add(message)) return drop("the server refused to send its content");
  while (stream_) {
    std::optional<v1::ServerMessage> ready = content_->take_message();
    if (!ready) break;
    handle(*ready);
  }
  if (const auto query = content_->take_query()) write(to_frame(*query));
}

void ClientLink::handle(v1::ServerMessage& message) {
  if (message.has_welcome()) {
    resume_key_ = message.welcome().resume_key();
    const double idle_s_max = message.welcome().limits().idle_s_max();
    if (idle_s_max > 0) heartbeat_s_ = heartbeat_within_s(std::min(idle_s_max, options_.silence_s));
    schedule_heartbeat();
  } else if (message.has_closing() && message.closing().may_resume()) {
    drop(message.closing().detail());
  } else if (message.has_closing()) {
    finish(message.closing().detail());
  }
  callbacks_.on_message(message);
}

void ClientLink::schedule_heartbeat() {
  timer_ = network_.call_at(network_.now_s() + heartbeat_s_,
                            [this] { end_if_thrown([this] { heartbeat(); }); });
}

void ClientLink::heartbeat() {
  if (silent_s_ >= options_.silence_s) return drop("the server has gone silent");
  silent_s_ += heartbeat_s_;
  schedule_heartbeat();
  ping();
}

void ClientLink::finish(std::string cause) {
  end_ = std::move(cause);
  stream_.reset();
  timer_.reset();
}

}  // namespace broadside
