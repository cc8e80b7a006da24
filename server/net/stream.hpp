#pragma once

#include <array>
#include <limits>
#include <mutex>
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
#include "server/net/tls_session.hpp"

// The headers that include Asio are private to tcp_server.cpp and http_server.cpp. They are
// header-only, so that no further source file has to compile Asio.
namespace broadside::net {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// Makes an operation return its error instead of throwing.
inline constexpr auto with_error = asio::as_tuple(asio::use_awaitable);

// One client's byte stream, with or without TLS. Only `send` may be called on other threads than
// the socket's. One read may be pending at a time, and the stream must outlive its operations.
class Stream {
 public:
  using executor_type = tcp::socket::executor_type;

  // A write of up to this size is taken whole, so that no other write can come in its middle.
  static constexpr std::size_t write_bytes_max = std::size_t{64} * 1024;

  Stream(tcp::socket socket, Meter& meter)
      : socket_(std::move(socket)), meter_(meter), writer_(socket_.native_handle()) {
    error_code ignored;  // If the client has already disconnected, the first read reports it.
    socket_.set_option(tcp::no_delay(true), ignored);
    limit_unsent_bytes(unsent_bytes_max);
  }

  executor_type get_executor() { return socket_.get_executor(); }

  // Returns null unless TLS itself failed.
  const char* tls_failure() {
    const std::scoped_lock lock(mutex_);
    return tls_ ? tls_->failure() : nullptr;
  }

  // Returns since when a write has been waiting for the client, if one is.
  std::optional<Instant> writing_since() const { return writing_since_; }

  // Returns when the stream began to read the input that it has not yet caught up with.
  Instant reading_since() const { return reading_since_; }

  asio::awaitable<bool> begin_tls(const Tls& tls) {
    tls_.emplace(tls, writer_);
    for (;;) {
      const TlsSession::Status status = tls_->handshake().status;
      const bool is_sent = co_await write_all({});
      // A client that has already closed cannot get its session tickets, but its messages count.
      if (status == TlsSession::Status::done) co_return true;
      if (!is_sent || status == TlsSession::Status::ended) co_return false;
      if (status == TlsSession::Status::again) continue;
      const auto [error, size] =
          co_await socket_.async_read_some(asio::buffer(encrypted_), with_error);
      if (error) co_return false;
      tls_->feed({encrypted_.data(), size});
    }
  }

  template <class Buffers, class Token>
  auto async_read_some(const Buffers& buffers, Token&& token) {
    return asio::async_initiate<Token, void(error_code, std::size_t)>(
        [this](auto done, asio::mutable_buffer buffer) { this->read(buffer, std::move(done)); },
        token, first_buffer(buffers));
  }

  // It completes when the kernel has taken these bytes and all earlier ones.
  template <class Buffers, class Token>
  auto async_write_some(const Buffers& buffers, Token&& token) {
    return asio::async_initiate<Token, void(error_code, std::size_t)>(
        [this](Done done, const Buffers& parts) {
          std::string joined(std::min(asio::buffer_size(parts), write_bytes_max), '\0');
          asio::buffer_copy(asio::buffer(joined), parts);
          send(joined);
          finish_write(joined.size(), std::move(done));
        },
        token, buffers);
  }

  asio::awaitable<bool> write_all(std::string_view bytes) {
    do {
      const auto [error, size] = co_await async_write_some(asio::buffer(bytes), with_error);
      if (error) co_return false;
      bytes.remove_prefix(size);
    } while (!bytes.empty());
    co_return true;
  }

  // Takes all the bytes without blocking. If it returns false, some wait for the next write.
  bool send(std::string_view bytes) {
    meter_.count(Counter::bytes_sent, bytes.size());
    const std::scoped_lock lock(mutex_);
    if (!bytes.empty()) tls_ ? tls_->write(bytes) : writer_.write(bytes);
    return writer_.status() == SocketWriter::Status::all_sent;
  }

  bool has_unsent_bytes() { return !send({}); }

  // Lets the kernel buffer all remaining data, so that even a client that reads much later gets it.
  void lift_unsent_limit() { limit_unsent_bytes(std::numeric_limits<int>::max()); }

  void stop_writing() {
    if (!socket_.is_open() || std::exchange(output_ended_, true)) return;
    const std::scoped_lock lock(mutex_);
    if (tls_) tls_->send_close_notify();
    writer_.close();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
  }

  // Closing a socket that has unread input sends a reset, which can destroy the last message before
  // the client has read it. This returns once the client has closed too, or `close` is called.
  asio::awaitable<void> close_gracefully() {
    stop_writing();
    tls_.reset();
    while (!input_ended_) co_await async_read_some(asio::buffer(encrypted_), with_error);
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    writer_.close();
    error_code ignored;
    socket_.close(ignored);
  }

 private:
  using Done = asio::any_completion_handler<void(error_code, std::size_t)>;

  // By default the kernel buffers megabytes for a client that never reads. That data would escape
  // the outbox's limit, and its snapshots could not be replaced.
  static constexpr int unsent_bytes_max = 16 * 1024;

  template <class Buffers>
  static asio::mutable_buffer first_buffer(const Buffers& buffers) {
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto each = asio::buffer_sequence_begin(buffers); each != end; ++each) {
      if (const asio::mutable_buffer buffer = *each; buffer.size() > 0) return buffer;
    }
    return {};
  }

  template <class Handler>
  void read(asio::mutable_buffer buffer, Handler done) {
    const asio::mutable_buffer target = tls_ ? asio::buffer(encrypted_) : buffer;
    auto then = [this, buffer, room = target.size(), done = std::move(done)](
                    error_code error = {}, std::size_t size = 0) mutable {
      if (size > 0) {
        if (has_caught_up_) reading_since_ = Instant::clock::now();
        has_caught_up_ = size < room;
      }
      if (tls_ && !error) {
        const TlsSession::Step step = decrypt(size, buffer);
        if (step.status == TlsSession::Status::ended) error = asio::error::eof;
        if (!error && step.bytes == 0) return read(buffer, std::move(done));
        size = step.bytes;
      }
      if (error) input_ended_ = true;
      meter_.count(Counter::bytes_received, size);
      done(error, size);
    };
    if (has_tls_input()) return asio::post(get_executor(), std::move(then));
    socket_.async_read_some(target, std::move(then));
  }

  bool has_tls_input() {
    if (!tls_) return false;
    const std::scoped_lock lock(mutex_);
    return tls_->has_input();
  }

  TlsSession::Step decrypt(std::size_t received, asio::mutable_buffer buffer) {
    const std::scoped_lock lock(mutex_);
    if (received > 0) tls_->feed({encrypted_.data(), received});
    return tls_->read(buffer.data(), buffer.size());
  }

  void finish_write(std::size_t size, Done done) {
    std::unique_lock lock(mutex_);
    writer_.retry();
    const SocketWriter::Status status = writer_.status();
    lock.unlock();
    if (status != SocketWriter::Status::blocked) {
      const error_code error =
          status == SocketWriter::Status::failed ? asio::error::broken_pipe : error_code();
      return asio::post(get_executor(),
                        [error, size, done = std::move(done)]() mutable { done(error, size); });
    }
    writing_since_ = Instant::clock::now();
    socket_.async_wait(tcp::socket::wait_write,
                       [this, size, done = std::move(done)](error_code /*error*/) mutable {
                         writing_since_.reset();
                         finish_write(size, std::move(done));
                       });
  }

  void limit_unsent_bytes(int bytes) {
    ::setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
  }

  tcp::socket socket_;
  Meter& meter_;
  Instant reading_since_;
  bool has_caught_up_ = true;
  bool input_ended_ = false;
  bool output_ended_ = false;
  std::optional<Instant> writing_since_;

  std::mutex mutex_;  // It guards the writer, and the use of the TLS session.
  SocketWriter writer_;
  std::optional<TlsSession> tls_;
  std::array<char, 4096> encrypted_{};
};

}  // namespace broadside::net
