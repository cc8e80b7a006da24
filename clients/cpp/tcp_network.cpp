#include "clients/cpp/tcp_network.hpp"

#include <array>
#include <chrono>
#include <random>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

namespace broadside {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Error = boost::system::error_code;

// Pending operations keep it alive for a moment after its stream has gone.
class Socket : public std::enable_shared_from_this<Socket> {
 public:
  Socket(asio::io_context& context, Stream::Reader& reader)
      : resolver_(context), socket_(context), reader_(&reader) {}

  void open(const Address& address) {
    resolver_.async_resolve(
        address.host, std::to_string(address.port), tcp::resolver::numeric_service,
        [self = shared_from_this()](Error error, const tcp::resolver::results_type& endpoints) {
          if (self->survives(error)) self->connect(endpoints);
        });
  }

  void write(std::string_view bytes) {
    if (reader_ == nullptr) return;
    waiting_ += bytes;
    write_next();
  }

  void close() {
    reader_ = nullptr;
    resolver_.cancel();
    Error ignored;
    socket_.close(ignored);
  }

 private:
  void connect(const tcp::resolver::results_type& endpoints) {
    asio::async_connect(socket_, endpoints,
                        [self = shared_from_this()](Error error, const tcp::endpoint& /*chosen*/) {
                          if (!self->survives(error)) return;
                          self->socket_.set_option(tcp::no_delay(true), error);
                          self->may_write_ = true;
                          self->write_next();
                          self->read_next();
                        });
  }

  void read_next() {
    socket_.async_read_some(asio::buffer(buffer_),
                            [self = shared_from_this()](Error error, std::size_t size) {
                              if (!self->survives(error)) return;
                              self->reader_->on_bytes({self->buffer_.data(), size});
                              self->read_next();
                            });
  }

  // A failed write is left for the reads to find, after whatever the server said last.
  void write_next() {
    if (!may_write_ || waiting_.empty()) return;
    may_write_ = false;
    writing_ = std::exchange(waiting_, {});
    asio::async_write(socket_, asio::buffer(writing_),
                      [self = shared_from_this()](Error error, std::size_t /*size*/) {
                        self->may_write_ = !error;
                        self->write_next();
                      });
  }

  bool survives(Error error) {
    if (error && reader_ != nullptr) {
      Stream::Reader& reader = *reader_;
      close();
      reader.on_end(error == asio::error::eof ? "the server closed the connection"
                                              : error.message());
      return false;
    }
    return reader_ != nullptr;
  }

  tcp::resolver resolver_;
  tcp::socket socket_;
  Stream::Reader* reader_;  // Null once closed.
  std::array<char, 8192> buffer_{};
  std::string waiting_;
  std::string writing_;
  bool may_write_ = false;
};

class TcpStream final : public Stream {
 public:
  explicit TcpStream(std::shared_ptr<Socket> socket) : socket_(std::move(socket)) {}
  ~TcpStream() override { socket_->close(); }

  void write(std::string_view bytes) override { socket_->write(bytes); }

 private:
  std::shared_ptr<Socket> socket_;
};

std::chrono::microseconds duration_of(double seconds) {
  return std::chrono::ceil<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
}

class AsioTimer final : public Timer {
 public:
  AsioTimer(asio::io_context& context, double after_s, std::function<void()> call)
      : timer_(context, duration_of(after_s)),
        call_(std::make_shared<std::function<void()>>(std::move(call))) {
    // A wait that is already due cannot be cancelled, so it asks whether the call is still wanted.
    timer_.async_wait([wanted = std::weak_ptr(call_)](Error /*error*/) {
      if (const auto due = wanted.lock()) (*due)();
    });
  }

 private:
  asio::steady_timer timer_;
  std::shared_ptr<std::function<void()>> call_;
};

}  // namespace

struct TcpNetwork::Parts {
  asio::io_context context{1};
  // Or the context would stop whenever it had no connection.
  asio::executor_work_guard<asio::io_context::executor_type> work{context.get_executor()};
  std::minstd_rand random{std::random_device{}()};
};

TcpNetwork::TcpNetwork() : parts_(std::make_unique<Parts>()) {}

TcpNetwork::~TcpNetwork() = default;

double TcpNetwork::now_s() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::unique_ptr<Stream> TcpNetwork::connect(const Address& address, Stream::Reader& reader) {
  const auto socket = std::make_shared<Socket>(parts_->context, reader);
  socket->open(address);
  return std::make_unique<TcpStream>(socket);
}

std::unique_ptr<Timer> TcpNetwork::call_at(double time_s, std::function<void()> call) {
  return std::make_unique<AsioTimer>(parts_->context, time_s - now_s(), std::move(call));
}

double TcpNetwork::random_share() { return std::uniform_real_distribution<>()(parts_->random); }

void TcpNetwork::run_for(double seconds) {
  if (seconds > 0) {
    parts_->context.run_for(duration_of(seconds));
  } else {
    parts_->context.poll();
  }
}

}  // namespace broadside
