#pragma once

#include <cstdint>
#include <string_view>

namespace broadside {

enum class Counter {
  ticks,
  tick_overruns,  // Ticks that ended after the next one was due.
  shells_fired,
  plate_hits,
  matches_begun,
  matches_ended,
  matches_recovered,
  recovery_failures,
  resumes,
  bytes_received,
  bytes_sent,
  journal_bytes,
  journal_stalls,    // Flushes that were sent before they were written to disk.
  journal_failures,  // Writes that failed.
  results_sent,
  result_send_failures,
};

// Receives the server's metrics. Ticks call it from any thread, so it must never block. This base
// class discards everything.
class Meter {
 public:
  virtual ~Meter() = default;

  virtual void count(Counter /*counter*/, std::uint64_t /*amount*/) {}
  virtual void record_tick(double /*work_s*/, double /*lateness_s*/) {}

  // The time from the arrival of a player's order until its result is handed to the transport.
  virtual void record_order(double /*latency_s*/) {}

  // The reason is a CloseReason in lower case, such as "too_slow", or else "client_left".
  virtual void record_close(std::string_view /*reason*/) {}
};

}  // namespace broadside
