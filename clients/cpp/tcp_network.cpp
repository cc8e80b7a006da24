#include "broadside/tcp_network.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <random>
#include <stdexcept>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/error.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "proto/framing.hpp"

namespace broadside {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using Error = boost::system::error_code;
using TcpSocket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

constexpr std::size_t websocket_message_bytes_max = 64 << 20;

// A TCP socket, with or without TLS, as one type of Asio stream.
struct Channel {
  using executor_type = TcpSocket::executor_type;  // NOLINT(readability-identifier-naming)

  executor_type get_executor() { return socket.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (tls) return tls->async_read_some(buffers, std::forward<Handler>(handler));
    socket.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (tls) return tls->async_write_some(buffers, std::forward<Handler>(handler));
    socket.async_write_some(buffers, std::forward<Handler>(handler));
  }

  TcpSocket socket;
  std::optional<asio::ssl::stream<TcpSocket&>> tls{};
};

// Beast finds these two by argument-dependent lookup.
void beast_close_socket(Channel& channel) {
  Error ignored;
  channel.socket.close(ignored);
}

template <class Handler>
void async_teardown(boost::beast::role_type /*role*/, Channel& channel, Handler&& handler) {
  asio::post(channel.get_executor(),
             [handler = std::forward<Handler>(handler)]() mutable { handler(Error()); });
}

// Pending operations keep it alive for a moment after its stream has gone.
class Socket : public std::enable_shared_from_this<Socket> {
 public:
  Socket(asio::io_context& context, Stream::Reader& reader)
      : resolver_(context), channel_{TcpSocket(context)}, reader_(&reader) {}

  void secure(asio::ssl::context& context, const std::string& host) {
    SSL* const session = channel_.tls.emplace(channel_.socket, context).native_handle();
    X509_VERIFY_PARAM* const expected = SSL_get0_param(session);
    if (X509_VERIFY_PARAM_set1_ip_asc(expected, host.c_str()) == 1) return;
    // With no name to expect, any certificate would pass.
    if (host.empty() || X509_VERIFY_PARAM_set1_host(expected, host.data(), host.size()) != 1) {
      throw std::invalid_argument("TLS needs the server's name or IP address");
    }
    std::string name = host;
    SSL_ctrl(session, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
  }

  void use_websocket(const Address& address) {
    const bool is_ipv6 = address.host.find(':') != std::string::npos;
    authority_ = (is_ipv6 ? "[" + address.host + "]" : address.host) + ":";
    authority_ += std::to_string(address.port);
    websocket_.emplace(channel_);
    websocket_->binary(true);
    websocket_->auto_fragment(false);
    websocket_->read_message_max(websocket_message_bytes_max);
  }

  void open(const Address& address) {
    resolver_.async_resolve(
        address.host, std::to_string(address.port), tcp::resolver::numeric_service,
        [self = shared_from_this()](Error error, const tcp::resolver::results_type& endpoints) {
          if (self->check_open(error)) self->connect(endpoints);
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
    beast_close_socket(channel_);
  }

 private:
  enum class Stage : std::uint8_t { connecting, upgrading, open };

  void connect(const tcp::resolver::results_type& endpoints) {
    asio::async_connect(channel_.socket, endpoints,
                        [self = shared_from_this()](Error error, const tcp::endpoint& /*chosen*/) {
                          if (!self->check_open(error)) return;
                          self->channel_.socket.set_option(tcp::no_delay(true), error);
                          self->handshake();
                        });
  }

  void handshake() {
    if (!channel_.tls) return upgrade();
    channel_.tls->async_handshake(asio::ssl::stream_base::client,
                                  [self = shared_from_this()](Error error) {
                                    if (self->check_open(error)) self->upgrade();
                                  });
  }

  void upgrade() {
    if (!websocket_) return begin();
    stage_ = Stage::upgrading;
    websocket_->async_handshake(authority_, "/ws", [self = shared_from_this()](Error error) {
      if (self->check_open(error)) self->begin();
    });
  }

  void begin() {
    stage_ = Stage::open;
    may_write_ = true;
    write_next();
    read_next();
  }

  void read_next() {
    auto then = [self = shared_from_this()](Error error, std::size_t size) {
      if (!self->check_open(error)) return;
      self->deliver({self->buffer_.data(), size});
      self->read_next();
    };
    if (websocket_) return websocket_->async_read_some(asio::buffer(buffer_), std::move(then));
    channel_.async_read_some(asio::buffer(buffer_), std::move(then));
  }

  // A reader expects a length prefix on each message, which a WebSocket message lacks.
  void deliver(std::string_view bytes) {
    if (!websocket_) return reader_->on_bytes(bytes);
    message_ += bytes;
    if (!websocket_->is_message_done()) return;
    std::string frame;
    std::ranges::copy(message_, append_frame_of_size(message_.size(), frame));
    message_.clear();
    reader_->on_bytes(frame);
  }

  // A failed write is reported by the next read, so that the server's last messages are not lost.
  void write_next() {
    if (!may_write_) return;
    const std::string_view bytes = take_next_write();
    if (bytes.data() == nullptr) return;
    may_write_ = false;
    auto then = [self = shared_from_this()](Error error, std::size_t /*size*/) {
      self->may_write_ = !error;
      self->write_next();
    };
    if (websocket_) return websocket_->async_write(asio::buffer(bytes), std::move(then));
    asio::async_write(channel_, asio::buffer(bytes), std::move(then));
  }

  // Returns all that is waiting, or on WebSocket one message. The view is null if there is nothing.
  std::string_view take_next_write() {
    if (websocket_) {
      if (!waiting_.empty()) unsent_.feed(waiting_);
      waiting_.clear();
      const auto [status, message] = unsent_.next(websocket_message_bytes_max);
      return status == FrameReader::Status::complete ? message : std::string_view();
    }
    writing_.swap(waiting_);
    waiting_.clear();
    return writing_.empty() ? std::string_view() : writing_;
  }

  bool check_open(Error error) {
    if (error && reader_ != nullptr) {
      Stream::Reader& reader = *reader_;
      close();
      reader.on_end(explain(error));
      return false;
    }
    return reader_ != nullptr;
  }

  std::string explain(Error error) {
    auto& tls = channel_.tls;
    const auto verdict = tls ? SSL_get_verify_result(tls->native_handle()) : X509_V_OK;
    if (verdict != X509_V_OK) {
      return std::string("its certificate is not trusted: ") +
             X509_verify_cert_error_string(verdict);
    }
    if (stage_ == Stage::upgrading) {
      return "the WebSocket handshake failed, as it does on any port but the web port: " +
             error.message();
    }
    const bool hung_up = error == asio::error::eof || error == asio::ssl::error::stream_truncated ||
                         error == websocket::error::closed;
    if (tls && stage_ == Stage::connecting &&
        (hung_up || error.category() == asio::error::get_ssl_category())) {
      return "the TLS handshake failed, as it does if the server speaks no TLS: " + error.message();
    }
    return hung_up ? "the server closed the connection" : error.message();
  }

  tcp::resolver resolver_;
  Channel channel_;
  Stream::Reader* reader_;  // Null once closed.
  Stage stage_ = Stage::connecting;
  bool may_write_ = false;
  std::string waiting_;
  std::string writing_;

  std::optional<websocket::stream<Channel&, false>> websocket_;
  std::string authority_;
  FrameReader unsent_;
  std::string message_;  // The part of a message that has come.

  std::array<char, 8192> buffer_{};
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
  constexpr double century_s = 3e9;  // Infinity would overflow the clock.
  return std::chrono::ceil<std::chrono::microseconds>(
      std::chrono::duration<double>(std::min(seconds, century_s)));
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

asio::ssl::context tls_context(const ClientTls& tls) {
  asio::ssl::context context(asio::ssl::context::tls_client);
  context.set_options(asio::ssl::context::no_tlsv1 | asio::ssl::context::no_tlsv1_1);
  context.set_verify_mode(asio::ssl::verify_peer);
  SSL_CTX_set_read_ahead(context.native_handle(), 1);
  if (tls.ca_file.empty()) {
    context.set_default_verify_paths();
  } else if (SSL_CTX_load_verify_file(context.native_handle(), tls.ca_file.c_str()) != 1) {
    ERR_clear_error();
    throw std::runtime_error(tls.ca_file.string() +
                             ": cannot read certificates from it; give a PEM file");
  }
  return context;
}

}  // namespace

struct TcpNetwork::Impl {
  asio::io_context context{1};
  // Without it, the context would stop whenever it had no connection.
  asio::executor_work_guard<asio::io_context::executor_type> work{context.get_executor()};
  std::optional<asio::ssl::context> tls;
  ClientTransport transport = ClientTransport::tcp;
  std::minstd_rand random{std::random_device{}()};
};

TcpNetwork::TcpNetwork(const std::optional<ClientTls>& tls, ClientTransport transport)
    : impl_(std::make_unique<Impl>()) {
  impl_->transport = transport;
  if (tls) impl_->tls = tls_context(*tls);
}

TcpNetwork::~TcpNetwork() = default;

double TcpNetwork::now_s() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::unique_ptr<Stream> TcpNetwork::connect(const Address& address, Stream::Reader& reader) {
  const auto socket = std::make_shared<Socket>(impl_->context, reader);
  if (impl_->tls) socket->secure(*impl_->tls, address.host);
  if (impl_->transport == ClientTransport::websocket) socket->use_websocket(address);
  socket->open(address);
  return std::make_unique<TcpStream>(socket);
}

std::unique_ptr<Timer> TcpNetwork::call_at(double time_s, std::function<void()> call) {
  return std::make_unique<AsioTimer>(impl_->context, time_s - now_s(), std::move(call));
}

double TcpNetwork::random_share() { return std::uniform_real_distribution<>()(impl_->random); }

void TcpNetwork::run_for(double seconds) {
  if (seconds > 0) {
    impl_->context.run_for(duration_of(seconds));
  } else {
    impl_->context.poll();
  }
}

}  // namespace broadside
