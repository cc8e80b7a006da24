#pragma once

#include <ctime>
#include <deque>
#include <functional>
#include <list>
#include <thread>
#include <vector>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "common/text.hpp"
#include "server/net/connection.hpp"
#include "server/net/port.hpp"
#include "server/net/proxies.hpp"

namespace broadside::net {

// How a port handles the sockets that it accepts.
struct ListenerConfig {
  ConnectionLimiter& limiter;
  Meter& meter;
  const Tls* tls;
  Log& log;

  // Serves one socket after any TLS handshake. The handshake deadline is still running.
  std::function<asio::awaitable<void>(AcceptedSocket&)> serve;

  TrustedProxies proxies;
};

// One I/O thread and the sockets that it serves.
class Worker {
 public:
  Worker(const ListenerConfig& config, const PortSettings& settings)
      : config_(config), handshake_(from_seconds(settings.handshake_s)), busy_(settings.busy) {}

  asio::io_context& context() { return context_; }

  void start() {
    asio::co_spawn(context_, watch(), rethrow);
    thread_ = std::thread([this] { run(); });
  }

  // These three are thread-safe.
  void adopt(std::unique_ptr<ConnectionLimiter::Slot> slot, tcp::socket socket,
             const tcp::endpoint& peer) {
    asio::post(
        context_, [this, slot = std::move(slot), socket = std::move(socket), peer]() mutable {
          clients_.emplace_front(std::move(slot), peer, std::move(socket), config_.meter);
          asio::co_spawn(context_, receive(clients_.front()),
                         [this, client = clients_.begin()](const std::exception_ptr& exception) {
                           rethrow(exception);
                           clients_.erase(client);
                         });
        });
  }

  void stop() {
    asio::post(context_, [this] {
      stopping_ = true;
      timer_.cancel();
    });
  }

  void join() {
    if (thread_.joinable()) thread_.join();
  }

 private:
  // To be woken for each packet costs more than the packet does. So a thread with this many clients
  // rests after each round of work, and then handles all that has come meanwhile.
  static constexpr std::size_t clients_to_batch_min = 32;
  static constexpr std::chrono::milliseconds batch_interval{4};

  static double thread_cpu_s() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
  }

  // The first handler of a round follows a wait, so only its CPU time can be measured.
  void run() {
    for (double cpu_s = thread_cpu_s(); context_.run_one() > 0; cpu_s = thread_cpu_s()) {
      busy_->add(thread_cpu_s() - cpu_s);
      busy_->begin_work();
      context_.poll();
      busy_->end_work();
      if (works_in_batches_) std::this_thread::sleep_for(batch_interval);
    }
  }

  asio::awaitable<void> receive(AcceptedSocket& client) {
    client.set_timeout(handshake_);
    if (!client.slot->is_admitted()) client.shorten_timeout(linger);
    bool is_ready = true;
    if (config_.tls != nullptr) is_ready = co_await client.stream.begin_tls(*config_.tls);
    if (is_ready) co_await config_.serve(client);
    if (const char* const failure = client.stream.tls_failure()) {
      config_.log.write(LogLevel::debug, {},
                        "TLS with " + to_text(client.peer) + " failed: " + failure);
    }
    client.shorten_timeout(linger);
    co_await client.stream.close_gracefully();
  }

  // One periodic sweep of all sockets costs far less than a timer for every write.
  asio::awaitable<void> watch() {
    while (!stopping_ || !clients_.empty()) {
      timer_.expires_after(std::chrono::milliseconds(stopping_ ? 10 : 100));
      co_await timer_.async_wait(with_error);
      const Instant now = std::chrono::steady_clock::now();
      const NetLimits limits = config_.limiter.limits();
      works_in_batches_ = clients_.size() >= clients_to_batch_min;
      for (AcceptedSocket& client : clients_) inspect(client, limits, now);
    }
  }

  void inspect(AcceptedSocket& client, const NetLimits& limits, Instant now) {
    if (now > client.deadline || (stopping_ && client.connection == nullptr)) client.stream.close();
    if (client.connection == nullptr) return;
    if (stopping_) client.connection->notify_server_stopping();
    client.connection->enforce(limits, now);
    if (client.connection->is_in_lockstep()) works_in_batches_ = false;
  }

  const ListenerConfig& config_;
  const Instant::duration handshake_;
  const std::shared_ptr<BusyTime> busy_;
  asio::io_context context_{1};
  // Constructing the timer opens the context's descriptors, before clients can exhaust them.
  asio::steady_timer timer_{context_};
  std::list<AcceptedSocket> clients_;
  bool works_in_batches_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

inline tcp::endpoint endpoint_of(const PortSettings& settings) {
  error_code error;
  const asio::ip::address address = asio::ip::make_address(settings.bind, error);
  if (error) {
    throw InputError("cannot listen on " + in_quotes(settings.bind) +
                     "; give an IP address, such as 127.0.0.1 or 0.0.0.0");
  }
  return {address, settings.port};
}

inline tcp::acceptor open_acceptor(asio::io_context& context, const tcp::endpoint& endpoint) {
  try {
    return {context, endpoint};
  } catch (const boost::system::system_error& failure) {
    const std::string cause =
        "cannot listen on " + to_text(endpoint) + ": " + failure.code().message();
    if (failure.code() == asio::error::address_in_use) {
      throw PortInUse(cause + "; choose another port, or 0 for any that is free");
    }
    throw InputError(cause + "; choose an address of this machine, and a port above 1023");
  }
}

// "localhost" may resolve to either loopback address, so 127.0.0.1 takes the same port of ::1 too.
inline std::vector<tcp::acceptor> listen_on(asio::io_context& context,
                                            const tcp::endpoint& endpoint) {
  constexpr int attempts_max = 16;  // It may take several to find a port that is free on both.
  for (int attempt = 1;; ++attempt) {
    std::vector<tcp::acceptor> acceptors;
    acceptors.push_back(open_acceptor(context, endpoint));
    if (endpoint.address() != asio::ip::address_v4::loopback()) return acceptors;
    const std::uint16_t port = acceptors.front().local_endpoint().port();
    try {
      acceptors.push_back(open_acceptor(context, {asio::ip::address_v6::loopback(), port}));
      return acceptors;
    } catch (const PortInUse&) {
      if (endpoint.port() != 0 || attempt == attempts_max) throw;
    } catch (const InputError&) {
      return acceptors;  // The machine has no IPv6.
    }
  }
}

// Accepts sockets on one port, and assigns them to its workers in rotation.
class Listener {
 public:
  // Starts listening. Throws InputError.
  Listener(const PortSettings& settings, ListenerConfig config)
      : config_(std::move(config)),
        workers_(make_workers(settings)),
        acceptors_(listen_on(workers_.front().context(), endpoint_of(settings))),
        endpoint_(acceptors_.front().local_endpoint()) {
    for (tcp::acceptor& acceptor : acceptors_) {
      asio::co_spawn(acceptor.get_executor(), accept_all(acceptor), rethrow);
    }
    for (Worker& worker : workers_) worker.start();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): threads that cannot be stopped must end the process.
  ~Listener() { stop(); }

  // Returns once every connection has closed.
  void stop() {
    asio::post(workers_.front().context(), [this] {
      error_code ignored;
      for (tcp::acceptor& acceptor : acceptors_) acceptor.close(ignored);
    });
    for (Worker& worker : workers_) worker.join();
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }

 private:
  std::deque<Worker> make_workers(const PortSettings& settings) const {
    std::deque<Worker> workers;
    while (workers.size() < settings.threads) workers.emplace_back(config_, settings);
    return workers;
  }

  asio::awaitable<void> accept_all(tcp::acceptor& acceptor) {
    while (acceptor.is_open()) {
      Worker& worker = workers_[turns_++ % workers_.size()];
      tcp::socket socket(worker.context());
      tcp::endpoint peer;
      const auto [error] = co_await acceptor.async_accept(socket, peer, with_error);
      if (error) {
        if (acceptor.is_open()) co_await back_off(error.message());
      } else if (auto slot = ticket_for(ip_of(peer))) {
        worker.adopt(std::move(slot), std::move(socket), peer);
      }
    }
    // The last acceptor stops the workers, so that no socket is given to a stopped worker.
    if (++acceptors_closed_ < acceptors_.size()) co_return;
    for (Worker& worker : workers_) worker.stop();
  }

  std::unique_ptr<ConnectionLimiter::Slot> ticket_for(const IpAddress& peer) const {
    return config_.limiter.enter(peer,
                                 config_.proxies.contains(peer) ? Route::proxy : Route::direct);
  }

  // When descriptors run out, the client stays in the accept queue, so retrying at once would spin.
  asio::awaitable<void> back_off(std::string cause) {
    const Instant now = std::chrono::steady_clock::now();
    if (now >= next_error_log_) {
      next_error_log_ = now + std::chrono::seconds(10);
      config_.log.write(LogLevel::error, {},
                        "cannot accept a connection on " + to_text(endpoint_) +
                            ", and will keep trying: " + cause);
    }
    asio::steady_timer pause(workers_.front().context(), std::chrono::milliseconds(100));
    co_await pause.async_wait(with_error);
  }

  const ListenerConfig config_;
  std::deque<Worker> workers_;
  std::vector<tcp::acceptor> acceptors_;  // They all run on the first worker's thread.
  const tcp::endpoint endpoint_;
  std::size_t turns_ = 0;
  std::size_t acceptors_closed_ = 0;
  Instant next_error_log_;
};

}  // namespace broadside::net
