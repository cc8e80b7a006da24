#include "server/net/tcp_server.hpp"

#include "proto/framing.hpp"
#include "server/net/connection.hpp"
#include "server/net/listener.hpp"

namespace broadside {
namespace net {
namespace {

// A connection on which each message is prefixed with its length.
class FramedConnection final : public Connection {
 public:
  using Connection::Connection;

 private:
  void read_next() override { read_from(stream()); }

  void deliver(std::string_view bytes) override {
    frames_.feed(bytes);
    for (;;) {
      const auto [status, message] = frames_.next(receiver().message_bytes_max());
      switch (status) {
        case FrameReader::Status::complete:
          pass_on(message);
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

  void append_encoded(std::string_view frames, std::string& bytes) const override {
    bytes += frames;
  }

  asio::awaitable<bool> write(std::string_view frames) override {
    return stream().write_all(frames);
  }

  asio::awaitable<void> stop_writing() override {
    stream().stop_writing();
    co_return;
  }

  FrameReader frames_;
};

asio::awaitable<void> serve(AcceptedSocket& client, GamePortContext game) {
  const auto connection = std::make_shared<FramedConnection>(client, game);
  co_await connection->run();
}

}  // namespace
}  // namespace net

bool is_loopback_bind(const std::string& bind) {
  return is_loopback(net::ip_of(net::endpoint_of({.bind = bind})));
}

TcpServer::TcpServer(const PortSettings& settings, const GamePortContext& game, Log& log)
    : listener_(std::make_unique<net::Listener>(
          settings, net::ListenerConfig{game.limiter, game.meter, game.tls, log,
                                        [game](net::AcceptedSocket& client) {
                                          return net::serve(client, game);
                                        }})) {}

TcpServer::~TcpServer() = default;

std::uint16_t TcpServer::port() const { return listener_->endpoint().port(); }
std::string TcpServer::address() const { return net::to_text(listener_->endpoint()); }

}  // namespace broadside
