#pragma once

#include <array>
#include <memory>
#include <string>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/net/accepted_socket.hpp"
#include "server/net/outbox.hpp"
#include "server/net/port.hpp"

namespace broadside::net {

// Connects a socket to the service. A subclass defines the framing.
//
// To close, it sends the queued data, shuts down its sending side, and discards input until the
// client closes too or a timeout passes.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(AcceptedSocket& client, const GamePortContext& game)
      : client_(client),
        service_(game.service),
        reader_ended_(client.stream.get_executor(), Instant::max()),
        wake_writer_(client.stream.get_executor(), Instant::max()),
        writer_ended_(client.stream.get_executor(), Instant::max()),
        outbox_(std::make_shared<Outbox>(game.limiter.limits().outbox_bytes)) {}

  virtual ~Connection() = default;

  // Returns when both directions have ended.
  asio::awaitable<void> run() {
    begin();
    asio::co_spawn(stream().get_executor(), write_all(), rethrow);
    read_next();
    co_await reader_ended_.async_wait(with_error);
    outbox_->close({});  // A client that has half-closed still gets the queued data.
    co_await writer_ended_.async_wait(with_error);
    end();
  }

  // The worker calls this periodically.
  virtual void enforce(const NetLimits& limits, Instant now) {
    outbox_->set_bytes_max(limits.outbox_bytes);
    const std::optional<Instant> since = stream().writing_since();
    if (since && now - *since > from_seconds(limits.stall_s)) hang_up(Hangup::too_slow);
  }

  void notify_server_stopping() { hang_up(Hangup::server_stopping); }
  bool is_in_lockstep() const { return receiver_->is_in_lockstep(); }

 protected:
  Stream& stream() { return client_.stream; }
  Receiver& receiver() { return *receiver_; }

  // Reads and delivers the next input, and then goes on. With thousands of clients, a chain of
  // callbacks misses the cache far less often than a coroutine does.
  template <class Source>
  void read_from(Source& source) {
    source.async_read_some(asio::buffer(input_), [this](error_code error, std::size_t size) {
      if (error) {
        reader_ended_.expires_at(Instant());
        return;
      }
      if (!closing_) deliver({input_.data(), size});
      read_next();
    });
  }

  void end_direct_writes() { outbox_->set_direct_write({}); }

  void pass_on(std::string_view message) {
    receiver_->receive(message, to_seconds(Instant::clock::now() - stream().reading_since()));
  }

  // Makes the writer call `write_ping` once it has nothing else to send.
  void request_ping() {
    ping_is_due_ = true;
    wake_writer_.cancel();
  }

  void hang_up(Hangup cause) {
    if (closing_) return;
    begin_closing();
    receiver_->hang_up(cause);
  }

 private:
  virtual void read_next() = 0;
  virtual void deliver(std::string_view input) = 0;
  // Appends a few small frames in the form that they have on this connection.
  virtual void append_encoded(std::string_view frames, std::string& bytes) const = 0;
  virtual asio::awaitable<bool> write(std::string_view frames) = 0;
  virtual asio::awaitable<void> write_ping() { co_return; }
  virtual asio::awaitable<void> stop_writing() = 0;

  void begin() {
    outbox_->set_alert([executor = stream().get_executor(), weak = weak_from_this()] {
      asio::post(executor, [weak] {
        if (const auto self = weak.lock()) self->on_outbox_changed();
      });
    });
    outbox_->set_direct_write([this](std::string_view frames, std::string_view snapshot) {
      thread_local std::string bytes;
      bytes.clear();
      append_encoded(frames, bytes);
      append_encoded(snapshot, bytes);
      return stream().send(bytes);
    });
    client_.deadline = Instant::max();
    client_.connection = this;
    receiver_ = service_.connect(
        outbox_, {client_.address(), client_.is_on_loopback(), client_.slot->network()});
    if (!client_.slot->is_admitted()) hang_up(Hangup::too_many_connections);
  }

  void end() {
    end_direct_writes();
    outbox_->set_alert({});
    client_.connection = nullptr;
    std::exchange(receiver_, nullptr)->disconnect();
  }

  asio::awaitable<void> write_all() {
    Outbox::Batch batch;
    for (bool is_writable = true; is_writable;) {
      const Outbox::State state = outbox_->take(batch);
      if (!batch.bytes().empty()) {
        is_writable = co_await write(batch.bytes());
      } else if (stream().has_unsent_bytes()) {
        is_writable = co_await stream().write_all({});
      } else if (state == Outbox::State::closed) {
        begin_closing();
        co_await stop_writing();
        break;
      } else if (std::exchange(ping_is_due_, false)) {
        co_await write_ping();
      } else {
        co_await wake_writer_.async_wait(with_error);
      }
      if (!is_writable) stream().close();
    }
    writer_ended_.expires_at(Instant());
  }

  void on_outbox_changed() {
    if (!receiver_) return;
    const Outbox::State state = outbox_->state();
    if (state == Outbox::State::overflowed) hang_up(Hangup::too_slow);
    if (state == Outbox::State::closed) begin_closing();
    wake_writer_.cancel();
  }

  void begin_closing() {
    if (std::exchange(closing_, true)) return;
    client_.shorten_timeout(linger);
    stream().lift_unsent_limit();
  }

  AcceptedSocket& client_;
  Service& service_;
  asio::steady_timer reader_ended_;
  asio::steady_timer wake_writer_;  // It never expires. Canceling it wakes the writer.
  asio::steady_timer writer_ended_;
  const std::shared_ptr<Outbox> outbox_;
  std::shared_ptr<Receiver> receiver_;
  bool closing_ = false;
  bool ping_is_due_ = false;
  std::array<char, 4096> input_{};
};

}  // namespace broadside::net
