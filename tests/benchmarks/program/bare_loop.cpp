// bench_bare_loop SOCKETS BYTES HZ SECONDS
//
// Measures the least that any server must do: one thread writes BYTES to each of SOCKETS loopback
// sockets, HZ times a second, and a child process reads them. It prints the share of a core that
// writing took.

#include <array>
#include <deque>
#include <string>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/base/environment.hpp"
#include "server/ops/process.hpp"
#include "tests/benchmarks/bench.hpp"

namespace broadside::bench {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

void discard_input(tcp::socket& socket) {
  static std::array<char, 65536> discarded;
  socket.async_read_some(asio::buffer(discarded), [&socket](error_code error, std::size_t) {
    if (!error) discard_input(socket);
  });
}

void read_until_closed(const tcp::endpoint& writer, int count) {
  asio::io_context context(1);
  std::deque<tcp::socket> sockets;
  for (int i = 0; i < count; ++i) {
    sockets.emplace_back(context).connect(writer);
    discard_input(sockets.back());
  }
  context.run();
}

double cores_to_write(int count, const std::string& bytes, double hz, double seconds) {
  asio::io_context context(1);
  tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), 0});
  if (fork() == 0) {
    read_until_closed(acceptor.local_endpoint(), count);
    _exit(0);
  }
  std::deque<tcp::socket> sockets;
  for (int i = 0; i < count; ++i) {
    sockets.emplace_back(acceptor.accept()).set_option(tcp::no_delay(true));
  }

  const Instant start = std::chrono::steady_clock::now();
  const double start_ns = thread_cpu_ns();
  asio::steady_timer timer(context);
  for (int round = 1; round <= hz * seconds; ++round) {
    for (tcp::socket& socket : sockets) {
      asio::async_write(socket, asio::buffer(bytes), [](error_code, std::size_t) {});
    }
    timer.expires_at(start + from_seconds(round / hz));
    timer.async_wait([](error_code) {});
    context.run();
    context.restart();
  }
  return (thread_cpu_ns() - start_ns) / 1e9 / to_seconds(std::chrono::steady_clock::now() - start);
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) try {
  if (argc != 5) throw std::invalid_argument("give SOCKETS BYTES HZ SECONDS");
  broadside::raise_open_file_limit();
  const std::string bytes(std::stoul(argv[2]), 'x');
  fmt::print("{:.4f}\n", broadside::bench::cores_to_write(std::stoi(argv[1]), bytes,
                                                          std::stod(argv[3]), std::stod(argv[4])));
  wait(nullptr);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_bare_loop: %s\n", error.what());
  return 2;
}
