#include "server/net/tcp_server.hpp"

#include <deque>
#include <thread>
#include <vector>

#include <boost/asio/io_context.hpp>

#include "armor_meshes/import/text.hpp"
#include "server/net/connection.hpp"

namespace broadside {
namespace {

namespace asio = net::asio;
using net::tcp;
using net::with_error;

// One thread, and the connections that live on it.
class Worker {
 public:
  asio::io_context& context() { return context_; }

  void start() {
    asio::co_spawn(context_, watch(), net::rethrow);
    thread_ = std::thread([this] { context_.run(); });
  }

  void adopt(tcp::socket socket, const TcpSettings& settings, Service& service) {
    asio::post(context_, [this, socket = std::move(socket), &settings, &service]() mutable {
      connections_.push_back(std::make_shared<net::Connection>(std::move(socket), settings));
      connections_.back()->start(service);
    });
  }

  void stop() {
    asio::post(context_, [this] {
      stopping_ = true;
      for (const auto& connection : connections_) connection->hang_up(Hangup::server_stopping);
    });
  }

  void join() { thread_.join(); }

 private:
  // One slow round for all costs far less than a timer set and canceled for every write.
  asio::awaitable<void> watch() {
    while (!stopping_ || !connections_.empty()) {
      timer_.expires_after(std::chrono::milliseconds(100));
      co_await timer_.async_wait(with_error);
      std::erase_if(connections_, [](const auto& connection) { return connection->is_over(); });
      const Instant now = std::chrono::steady_clock::now();
      for (const auto& connection : connections_) connection->enforce_deadlines(now);
    }
  }

  asio::io_context context_{1};
  // Making it opens the context's own descriptors, now, before clients can have taken them all.
  asio::steady_timer timer_{context_};
  std::vector<std::shared_ptr<net::Connection>> connections_;
  bool stopping_ = false;
  std::thread thread_;
};

tcp::endpoint endpoint_of(const TcpSettings& settings) {
  boost::system::error_code error;
  const asio::ip::address address = asio::ip::make_address(settings.bind, error);
  if (error) {
    throw InputError("cannot listen on " + in_quotes(settings.bind) +
                     "; give an IP address, such as 127.0.0.1 or 0.0.0.0");
  }
  return {address, settings.port};
}

tcp::acceptor listen_on(asio::io_context& context, const tcp::endpoint& endpoint) {
  try {
    return {context, endpoint};
  } catch (const boost::system::system_error& failure) {
    const std::string cause =
        "cannot listen on " + net::to_text(endpoint) + ": " + failure.code().message();
    if (failure.code() == asio::error::address_in_use) {
      throw PortInUse(cause + "; choose another port, or 0 for any that is free");
    }
    throw InputError(cause + "; choose an address of this machine, and a port above 1023");
  }
}

}  // namespace

class TcpServer::Listener {
 public:
  Listener(const TcpSettings& settings, Service& service, Log& log)
      : settings_(settings),
        service_(service),
        log_(log),
        workers_(settings.threads),
        acceptor_(listen_on(workers_.front().context(), endpoint_of(settings))),
        endpoint_(acceptor_.local_endpoint()) {
    if (!endpoint_.address().is_loopback()) {
      log_.write(LogLevel::warning, {}, "anyone who can reach " + address() + " can join");
    }
    asio::co_spawn(acceptor_.get_executor(), accept_all(), net::rethrow);
    for (Worker& worker : workers_) worker.start();
  }

  void stop() {
    asio::post(acceptor_.get_executor(), [this] {
      boost::system::error_code ignored;
      acceptor_.close(ignored);
    });
    for (Worker& worker : workers_) worker.join();
  }

  std::uint16_t port() const { return endpoint_.port(); }
  std::string address() const { return net::to_text(endpoint_); }

 private:
  asio::awaitable<void> accept_all() {
    for (std::size_t turn = 0; acceptor_.is_open(); ++turn) {
      Worker& worker = workers_[turn % workers_.size()];
      tcp::socket socket(worker.context());
      const auto [error] = co_await acceptor_.async_accept(socket, with_error);
      if (!error) {
        worker.adopt(std::move(socket), settings_, service_);
      } else if (acceptor_.is_open()) {
        co_await back_off(error.message());
      }
    }
    // From here, so that no connection is adopted by a worker that has stopped.
    for (Worker& worker : workers_) worker.stop();
  }

  // Out of file descriptors, the client stays in the queue, and trying again at once would spin.
  asio::awaitable<void> back_off(std::string cause) {
    const Instant now = std::chrono::steady_clock::now();
    if (now >= next_complaint_) {
      next_complaint_ = now + std::chrono::seconds(10);
      log_.write(LogLevel::error, {}, "cannot accept a connection, and will keep trying: " + cause);
    }
    asio::steady_timer pause(acceptor_.get_executor(), std::chrono::milliseconds(100));
    co_await pause.async_wait(with_error);
  }

  const TcpSettings settings_;
  Service& service_;
  Log& log_;
  std::deque<Worker> workers_;
  tcp::acceptor acceptor_;
  const tcp::endpoint endpoint_;
  Instant next_complaint_;
};

TcpServer::TcpServer(const TcpSettings& settings, Service& service, Log& log)
    : listener_(std::make_unique<Listener>(settings, service, log)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): threads that cannot be stopped must end the process.
TcpServer::~TcpServer() { listener_->stop(); }

std::uint16_t TcpServer::port() const { return listener_->port(); }
std::string TcpServer::address() const { return listener_->address(); }

}  // namespace broadside
