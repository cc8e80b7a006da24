#pragma once

#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <netinet/tcp.h>

#include "proto/framing.hpp"
#include "server/net/outbox.hpp"
#include "server/net/tcp_server.hpp"

// Private to tcp_server.cpp, and all in a header so that Asio is compiled only once.
namespace broadside::net {

namespace asio = boost::asio;
using asio::ip::tcp;

// Makes an operation yield its error, where it would otherwise throw.
inline constexpr auto with_error = asio::as_tuple(asio::use_awaitable);

// An exception in a coroutine is a fault of our own, and must not pass in silence.
inline void rethrow(const std::exception_ptr& exception) {
  if (exception) std::rethrow_exception(exception);
}

inline std::string to_text(const tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return (endpoint.address().is_v6() ? "[" + host + "]" : host) + ":" +
         std::to_string(endpoint.port());
}

// A listener on "::" sees IPv4 clients under addresses of their own kind.
inline bool is_loopback(const asio::ip::address& address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).is_loopback();
  }
  return address.is_loopback();
}

// One client's socket, with a coroutine for each direction. All of it runs on one thread.
//
// Closing a socket that has unread input sends a reset, which can destroy the last message before
// the client has read it. So a connection ends in steps: it sends the rest, shuts down its own
// direction, and discards input until the client has closed too or has had time enough.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, const TcpSettings& settings)
      : socket_(std::move(socket)),
        wake_writer_(socket_.get_executor(), Instant::max()),
        outbox_(std::make_shared<Outbox>(settings.outbox_bytes)),
        stall_(from_seconds(settings.stall_s)) {}

  void start(Service& service) {
    boost::system::error_code ignored;  // A client that has gone already shows at the first read.
    socket_.set_option(tcp::no_delay(true), ignored);
    limit_unsent_bytes(unsent_bytes_max);
    outbox_->set_alert([executor = socket_.get_executor(), weak = weak_from_this()] {
      asio::post(executor, [weak] {
        if (const auto self = weak.lock()) self->heed_outbox();
      });
    });
    const tcp::endpoint peer = socket_.remote_endpoint(ignored);
    inlet_ = service.connect(outbox_, {to_text(peer), is_loopback(peer.address())});
    run(read_all());
    run(write_all());
  }

  void hang_up(Hangup cause) {
    if (inlet_) inlet_->hang_up(cause);
  }

  void enforce_deadlines(Instant now) {
    if (closing_since_) {
      if (now - *closing_since_ > linger) abort();
    } else if (writing_since_ && now - *writing_since_ > stall_) {
      hang_up(Hangup::too_slow);
    }
  }

  bool is_over() const { return directions_running_ == 0; }

 private:
  // Left to itself the kernel would take megabytes for a client that never reads, all of them out
  // of the reach of the outbox's limit and of a newer snapshot.
  static constexpr int unsent_bytes_max = 16 * 1024;
  static constexpr std::chrono::seconds linger{2};

  void run(asio::awaitable<void> direction) {
    ++directions_running_;
    asio::co_spawn(socket_.get_executor(), std::move(direction),
                   [self = shared_from_this()](const std::exception_ptr& exception) {
                     rethrow(exception);
                     if (--self->directions_running_ == 0) self->finish();
                   });
  }

  asio::awaitable<void> read_all() {
    std::array<char, 4096> buffer{};
    for (;;) {
      const auto [error, size] = co_await socket_.async_read_some(asio::buffer(buffer), with_error);
      if (error) break;
      if (!closing_since_) deliver({buffer.data(), size});
    }
    outbox_->close({});  // A client that has only stopped sending still gets what it is owed.
  }

  void deliver(std::string_view bytes) {
    frames_.feed(bytes);
    for (;;) {
      const auto [status, message] = frames_.next(inlet_->message_bytes_max());
      switch (status) {
        case FrameReader::Status::complete:
          inlet_->receive(message);
          break;
        case FrameReader::Status::incomplete:
          return;
        case FrameReader::Status::too_large:
          return hang_up(Hangup::frame_too_large);
        case FrameReader::Status::malformed:
          return hang_up(Hangup::malformed_frame);
      }
    }
  }

  asio::awaitable<void> write_all() {
    std::string bytes;
    std::string_view unwritten;
    while (socket_.is_open()) {
      if (unwritten.empty()) {
        writing_since_.reset();
        const Outbox::State state = outbox_->take(bytes);
        unwritten = bytes;
        if (bytes.empty() && state == Outbox::State::closed) break;
        if (bytes.empty()) co_await wake_writer_.async_wait(with_error);
        continue;
      }
      writing_since_ = std::chrono::steady_clock::now();
      const auto [error, size] =
          co_await socket_.async_write_some(asio::buffer(unwritten), with_error);
      if (error) abort();
      unwritten.remove_prefix(size);
    }
    boost::system::error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
  }

  void heed_outbox() {
    const Outbox::State state = outbox_->state();
    if (state == Outbox::State::overflowed) hang_up(Hangup::too_slow);
    if (state == Outbox::State::closed && !closing_since_) {
      closing_since_ = std::chrono::steady_clock::now();
      // The kernel may have the rest, so that even a client that reads much later learns why.
      limit_unsent_bytes(std::numeric_limits<int>::max());
    }
    wake_writer_.cancel();
  }

  void limit_unsent_bytes(int bytes) {
    ::setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
  }

  void abort() {
    boost::system::error_code ignored;
    socket_.close(ignored);
    wake_writer_.cancel();
  }

  void finish() {
    abort();
    outbox_->set_alert({});
    std::exchange(inlet_, nullptr)->disconnect();
  }

  tcp::socket socket_;
  asio::steady_timer wake_writer_;  // It never expires: canceling it is the signal.
  const std::shared_ptr<Outbox> outbox_;
  const Instant::duration stall_;
  std::shared_ptr<Inlet> inlet_;
  FrameReader frames_;
  int directions_running_ = 0;
  std::optional<Instant> writing_since_;
  std::optional<Instant> closing_since_;
};

}  // namespace broadside::net
