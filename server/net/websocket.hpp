#pragma once

#include <string>

#include <boost/asio/redirect_error.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "proto/framing.hpp"
#include "server/net/connection.hpp"
#include "server/net/http_rules.hpp"

namespace broadside::net {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

// Beast finds these two by argument-dependent lookup. They need not wait for the client, because
// the worker calls `close_gracefully` afterward.
inline void beast_close_socket(Stream& stream) { stream.close(); }

template <class Handler>
void async_teardown(beast::role_type /*role*/, Stream& stream, Handler&& handler) {
  stream.stop_writing();
  asio::post(stream.get_executor(),
             [handler = std::forward<Handler>(handler)]() mutable { handler(error_code()); });
}

// A connection on which each message is one binary WebSocket message, with no length prefix.
class WebSocketConnection final : public Connection {
 public:
  WebSocketConnection(AcceptedSocket& client, const GamePortContext& game)
      : Connection(client, game), socket_(client.stream) {
    socket_.binary(true);
    socket_.auto_fragment(false);
    // `deliver` enforces the limit instead, so that the client is told the reason.
    socket_.read_message_max(0);
    socket_.control_callback([this](auto kind, auto /*payload*/) { take_control_frame(kind); });
    socket_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(http::field::server, "broadside");
      response.set(http::field::date, http_date());
    }));
  }

  // This also answers an invalid handshake, and then returns false.
  asio::awaitable<bool> accept(const http::request<http::empty_body>& request) {
    const auto [error] = co_await socket_.async_accept(request, with_error);
    co_return !error;
  }

  // A browser slows a hidden tab's timers to one a minute, but answers a ping by itself.
  void enforce(const NetLimits& limits, Instant now) override {
    Connection::enforce(limits, now);
    if (now - silent_since_ < from_seconds(limits.ping_after_s)) return;
    silent_since_ = now;
    request_ping();
  }

 private:
  // Pings never reach the host, so its message rate limit does not cover them.
  static constexpr int control_frames_per_s_max = 100;

  // Messages are gathered into one write of up to this size. Beast writes a larger one.
  static constexpr std::size_t gathered_bytes_max = Outbox::direct_bytes_max;

  void read_next() override { read_from(socket_); }

  void deliver(std::string_view part) override {
    if (!socket_.got_binary()) return hang_up(Hangup::not_binary);
    const bool is_whole = message_.empty() && socket_.is_message_done();
    const std::string_view message = is_whole ? part : std::string_view(message_ += part);
    if (message.size() > receiver().message_bytes_max()) return hang_up(Hangup::frame_too_large);
    if (!socket_.is_message_done()) return;
    silent_since_ = stream().reading_since();
    pass_on(message);
    message_.clear();
  }

  void take_control_frame(websocket::frame_type kind) {
    if (kind == websocket::frame_type::pong) receiver().keep_alive();
    if (kind == websocket::frame_type::close) end_direct_writes();
    const Instant now = std::chrono::steady_clock::now();
    if (now >= second_ends_) {
      second_ends_ = now + std::chrono::seconds(1);
      control_frames_ = 0;
    }
    if (++control_frames_ > control_frames_per_s_max) hang_up(Hangup::too_many_control_frames);
  }

  // Beast would write each message by itself, and a flush has several small ones.
  asio::awaitable<bool> write(std::string_view frames) override {
    std::string gathered;
    while (!frames.empty() && socket_.is_open()) {
      gathered.clear();
      append_encoded(take_small_frames(frames), gathered);
      error_code error;
      auto into_error = asio::redirect_error(asio::use_awaitable, error);
      if (gathered.empty()) {
        co_await socket_.async_write(asio::buffer(take_message(frames)), into_error);
      } else {
        co_await stream().async_write_some(asio::buffer(gathered), into_error);
      }
      if (error) co_return false;
    }
    co_return true;
  }

  static std::string_view take_small_frames(std::string_view& frames) {
    const std::string_view all = frames;
    for (std::string_view rest = all; !rest.empty(); frames = rest) {
      take_message(rest);
      if (all.size() - rest.size() > gathered_bytes_max) break;
    }
    return all.substr(0, all.size() - frames.size());
  }

  // Frames each message as RFC 6455, section 5.2, says. That at most doubles their size.
  void append_encoded(std::string_view frames, std::string& bytes) const override {
    static_assert(2 * gathered_bytes_max <= Stream::write_bytes_max);
    constexpr char final_binary_frame = '\x82';
    constexpr std::size_t length_follows = 126;
    while (!frames.empty()) {
      const std::string_view message = take_message(frames);
      bytes += {final_binary_frame, static_cast<char>(std::min(message.size(), length_follows))};
      if (message.size() >= length_follows) {
        bytes += {static_cast<char>(message.size() >> 8), static_cast<char>(message.size())};
      }
      bytes += message;
    }
  }

  asio::awaitable<void> write_ping() override { co_await socket_.async_ping({}, with_error); }

  asio::awaitable<void> stop_writing() override {
    if (socket_.is_open()) co_await socket_.async_close(websocket::close_code::normal, with_error);
  }

  // Compression is off, because it costs memory and time.
  websocket::stream<Stream&, false> socket_;
  std::string message_;
  // The time of the last message from the client, or of our last ping.
  Instant silent_since_ = std::chrono::steady_clock::now();
  Instant second_ends_;
  int control_frames_ = 0;
};

}  // namespace broadside::net
