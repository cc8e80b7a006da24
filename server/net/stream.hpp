#pragma once

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <netinet/tcp.h>

#include "server/base/environment.hpp"
#include "server/net/outbox.hpp"
#include "server/net/tls_session.hpp"

// The headers that include Asio are private to tcp_server.cpp and http_server.cpp. They are
// header-only, so that no further source file has to compile Asio.
namespace broadside::net {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// Makes an operation return its error instead of throwing.
inline constexpr auto with_error = asio::as_tuple(asio::use_awaitable);

// One client's byte stream, with or without TLS. It erases the types of its handlers, so that code
// built on it is compiled once. One read and two writes may be pending at a time, on one thread,
// and the stream must outlive them. A write ends only when all of its bytes have gone, so two never
// interleave.
class Stream {
 public:
  using executor_type = tcp::socket::executor_type;

  Stream(tcp::socket socket, Meter& meter) : socket_(std::move(socket)), meter_(meter) {
    error_code ignored;  // If the client has already disconnected, the first read reports it.
    socket_.set_option(tcp::no_delay(true), ignored);
    limit_unsent_bytes(unsent_bytes_max);
  }

  executor_type get_executor() { return socket_.get_executor(); }
  bool is_open() const { return socket_.is_open(); }

  // Returns null unless TLS itself failed.
  const char* tls_failure() const { return tls_ ? tls_->failure() : nullptr; }

  // Returns when the pending write began, if there is one.
  std::optional<Instant> writing_since() const { return writing_since_; }

  // Returns when the stream began to read the input that it has not yet caught up with.
  Instant reading_since() const { return reading_since_; }

  asio::awaitable<bool> begin_tls(const Tls& tls) {
    error_code ignored;
    socket_.non_blocking(true, ignored);
    tls_.emplace(tls, socket_.native_handle());
    while (is_open()) {
      const TlsSession::Status status = tls_->handshake().status;
      if (status == TlsSession::Status::again) continue;
      if (!must_wait(status)) co_return status == TlsSession::Status::done;
      co_await socket_.async_wait(wait_for(status), with_error);
    }
    co_return false;
  }

  template <class Buffers, class Token>
  auto async_read_some(const Buffers& buffers, Token&& token) {
    return asio::async_initiate<Token, void(error_code, std::size_t)>(
        [this](Done done, asio::mutable_buffer buffer) { read(buffer, std::move(done)); }, token,
        first_buffer(buffers));
  }

  template <class Buffers, class Token>
  auto async_write_some(const Buffers& buffers, Token&& token) {
    return asio::async_initiate<Token, void(error_code, std::size_t)>(
        [this](Done done, asio::const_buffer bytes) { write(bytes, std::move(done)); }, token,
        joined(buffers));
  }

  asio::awaitable<bool> write_all(std::string_view bytes) {
    if (bytes.empty()) co_return true;
    const auto [error, size] = co_await async_write_some(asio::buffer(bytes), with_error);
    co_return !error;
  }

  // Lets the kernel buffer all remaining data, so that even a client that reads much later gets it.
  void lift_unsent_limit() { limit_unsent_bytes(std::numeric_limits<int>::max()); }

  void stop_writing() {
    if (!is_open() || std::exchange(output_ended_, true)) return;
    if (tls_) tls_->send_close_notify();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
  }

  // Closing a socket that has unread input sends a reset, which can destroy the last message before
  // the client has read it. This returns once the client has closed too, or `close` is called.
  asio::awaitable<void> close_gracefully() {
    stop_writing();
    tls_.reset();
    std::array<char, 4096> discarded{};
    while (!input_ended_) co_await async_read_some(asio::buffer(discarded), with_error);
  }

  // Lets an outbox write directly to the socket, until `end_direct_writes` or `close`. It does
  // nothing under TLS, because only one thread may use a TLS session.
  void begin_direct_writes(Outbox& outbox) {
    if (tls_ || !is_open()) return;
    direct_write_outbox_ = &outbox;
    outbox.set_direct_write(
        std::bind_front(write_directly, socket_.native_handle(), std::ref(meter_)));
  }

  void end_direct_writes() {
    if (direct_write_outbox_ != nullptr)
      std::exchange(direct_write_outbox_, nullptr)->set_direct_write({});
  }

  void close() {
    end_direct_writes();  // This must happen before the descriptor can be reused.
    error_code ignored;
    socket_.close(ignored);
  }

 private:
  using Done = asio::any_completion_handler<void(error_code, std::size_t)>;

  // By default the kernel buffers megabytes for a client that never reads. That data would escape
  // the outbox's limit, and its snapshots could not be replaced.
  static constexpr int unsent_bytes_max = 16 * 1024;
  // This fills one TLS record.
  static constexpr std::size_t joined_bytes_max = std::size_t{16} * 1024;

  // A failure counts as zero bytes written. The asynchronous write that follows then reports it.
  static std::size_t write_directly(int socket, Meter& meter, std::string_view first,
                                    std::string_view second) {
    std::array pieces{iovec{const_cast<char*>(first.data()), first.size()},
                      iovec{const_cast<char*>(second.data()), second.size()}};
    const msghdr message{.msg_iov = pieces.data(), .msg_iovlen = pieces.size()};
    const auto size = static_cast<std::size_t>(
        std::max<ssize_t>(0, ::sendmsg(socket, &message, MSG_DONTWAIT | MSG_NOSIGNAL)));
    meter.count(Counter::bytes_sent, size);
    return size;
  }

  template <class Buffers>
  static asio::mutable_buffer first_buffer(const Buffers& buffers) {
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto each = asio::buffer_sequence_begin(buffers); each != end; ++each) {
      if (const asio::mutable_buffer buffer = *each; buffer.size() > 0) return buffer;
    }
    return {};
  }

  // Joins a WebSocket frame's header and payload, so that they are sent in one packet.
  template <class Buffers>
  asio::const_buffer joined(const Buffers& buffers) {
    if constexpr (std::is_convertible_v<Buffers, asio::const_buffer>) {
      return buffers;
    } else {
      joined_.resize(std::min(asio::buffer_size(buffers), joined_bytes_max));
      asio::buffer_copy(asio::buffer(joined_), buffers);
      return asio::buffer(joined_);
    }
  }

  void read(asio::mutable_buffer buffer, Done done) {
    auto finish = [this, buffer, done = std::move(done)](error_code error,
                                                         std::size_t size) mutable {
      if (error) input_ended_ = true;
      if (has_caught_up_) reading_since_ = Instant::clock::now();
      has_caught_up_ = size < buffer.size();
      meter_.count(Counter::bytes_received, size);
      done(error, size);
    };
    if (!tls_) return socket_.async_read_some(buffer, std::move(finish));
    const auto attempt = [this, buffer] { return tls_->read(buffer.data(), buffer.size()); };
    // A read straight after the last would nearly always find nothing.
    const bool has_input = tls_->has_input();
    attempt_after(has_input ? TlsSession::Status::again : TlsSession::Status::await_readable,
                  attempt, std::move(finish));
  }

  void write(asio::const_buffer bytes, Done done, std::size_t written = 0) {
    if (writing_since_) {
      next_write_.emplace(bytes, std::move(done));
      return;
    }
    writing_since_ = Instant::clock::now();
    auto finish = [this, bytes, written, done = std::move(done)](error_code error,
                                                                 std::size_t size) mutable {
      writing_since_.reset();
      meter_.count(Counter::bytes_sent, size);
      written += size;
      if (!error && written < bytes.size()) return write(bytes, std::move(done), written);
      if (auto next = std::exchange(next_write_, {})) write(next->first, std::move(next->second));
      done(error, written);
    };
    const asio::const_buffer rest = bytes + written;
    if (!tls_) return socket_.async_write_some(rest, std::move(finish));
    attempt_after(
        TlsSession::Status::again, [this, rest] { return tls_->write(rest.data(), rest.size()); },
        std::move(finish));
  }

  // Waits as the status asks, and repeats a TLS operation until it is over. After the socket is
  // closed, its descriptor may be reused, so TLS must not touch it.
  template <class Attempt, class Finish>
  void attempt_after(TlsSession::Status status, Attempt attempt, Finish finish) {
    auto next = [this, attempt, finish = std::move(finish)](error_code /*error*/ = {}) mutable {
      const auto step = is_open() ? attempt() : TlsSession::Step{TlsSession::Status::ended};
      if (step.status == TlsSession::Status::done) return finish(error_code(), step.bytes);
      if (step.status == TlsSession::Status::ended) return finish(asio::error::eof, 0);
      attempt_after(step.status, attempt, std::move(finish));
    };
    if (must_wait(status)) return socket_.async_wait(wait_for(status), std::move(next));
    asio::post(get_executor(), std::move(next));
  }

  static bool must_wait(TlsSession::Status status) {
    return status == TlsSession::Status::await_readable ||
           status == TlsSession::Status::await_writable;
  }

  static tcp::socket::wait_type wait_for(TlsSession::Status status) {
    return status == TlsSession::Status::await_readable ? tcp::socket::wait_read
                                                        : tcp::socket::wait_write;
  }

  void limit_unsent_bytes(int bytes) {
    ::setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
  }

  tcp::socket socket_;
  Meter& meter_;
  std::optional<TlsSession> tls_;
  Outbox* direct_write_outbox_ = nullptr;
  std::string joined_;
  std::optional<Instant> writing_since_;
  std::optional<std::pair<asio::const_buffer, Done>> next_write_;
  Instant reading_since_;
  bool has_caught_up_ = true;
  bool input_ended_ = false;
  bool output_ended_ = false;
};

}  // namespace broadside::net
