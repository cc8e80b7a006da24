#include "server/cli/serving/socket_load_monitor.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace broadside {
namespace {

constexpr std::chrono::milliseconds sample_interval{500};
constexpr double weight_of_sample = 0.3;  // The average covers about two seconds.

}  // namespace

SocketLoadMonitor::SocketLoadMonitor(ReadPorts read_ports, Host& host)
    : read_ports_(std::move(read_ports)),
      host_(host),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void SocketLoadMonitor::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::vector<ThreadPoolReading> before = read_ports_();
  Instant read_at = Instant::clock::now();
  SocketLoad average;
  while (!std::condition_variable_any().wait_for(lock, stop, sample_interval,
                                                 [&] { return stop.stop_requested(); })) {
    const std::vector<ThreadPoolReading> ports = read_ports_();
    const Instant now = Instant::clock::now();
    SocketLoad sample;
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const double threads = (ports[i].busy_s - before[i].busy_s) / to_seconds(now - read_at);
      sample.threads += threads;
      sample.busiest_share = std::max(sample.busiest_share, threads / ports[i].threads);
    }
    average.threads += weight_of_sample * (sample.threads - average.threads);
    average.busiest_share += weight_of_sample * (sample.busiest_share - average.busiest_share);
    host_.report_socket_load(average);
    before = ports;
    read_at = now;
  }
}

}  // namespace broadside
