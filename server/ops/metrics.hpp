#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/base/meter.hpp"
#include "server/host/host.hpp"

namespace broadside {

struct ThreadPoolReading {
  const char* name;
  unsigned threads;
  double busy_s;
};

// The values that are sampled at each scrape, instead of being counted as they happen.
struct Readings {
  HostStatus host;
  std::size_t unrecorded_matches = 0;
  std::uint64_t log_lines_dropped = 0;
  std::size_t unwritten_results = 0;
  std::size_t unsent_results = 0;
  std::vector<ThreadPoolReading> pools{};
};

// A meter for Prometheus. docs/operations.md describes each metric.
class Metrics final : public Meter {
 public:
  Metrics();
  ~Metrics() override;

  void count(Counter counter, std::uint64_t amount) override;
  void record_tick(double work_s, double lateness_s) override;
  void record_order(double latency_s) override;
  void record_close(std::string_view reason) override;
  void record_reload(bool was_good);
  std::uint64_t total(Counter counter) const;

  // Returns all metrics in Prometheus's text format, including the process's resource use.
  std::string page(const Readings& readings) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
