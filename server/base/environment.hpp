#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string_view>

#include "server/base/meter.hpp"

// The operating system services that the host uses. They are interfaces so that the seeded
// simulator can replace them. All of them are thread-safe.
namespace broadside {

using Instant = std::chrono::steady_clock::time_point;
using MatchId = std::uint32_t;   // Ids start at 1.
using ClientId = std::uint64_t;  // Each connection has one. Ids start at 1.

inline Instant::duration from_seconds(double seconds) {
  return std::chrono::round<Instant::duration>(std::chrono::duration<double>(seconds));
}

inline double to_seconds(Instant::duration span) {
  return std::chrono::duration<double>(span).count();
}

class Clock {
 public:
  virtual ~Clock() = default;
  virtual Instant now() const = 0;
  virtual double unix_s() const = 0;  // Returns wall-clock time, which may jump.
};

class Executor {
 public:
  virtual ~Executor() = default;

  // Runs the task once, on any thread, no sooner than it is due and never within this call.
  virtual void run_at(Instant due, std::function<void()> task) = 0;
};

enum class LogLevel { debug, info, warning, error };

// The match and client that a log line concerns. 0 means none.
struct LogSubject {
  MatchId match_id = 0;
  ClientId client_id = 0;
};

class Log {
 public:
  virtual ~Log() = default;

  // Ticks call this, so it must never block.
  virtual void write(LogLevel level, LogSubject subject, std::string_view text) = 0;
};

class Entropy {
 public:
  virtual ~Entropy() = default;
  virtual std::uint64_t draw() = 0;  // Returns cryptographically secure random bits.
};

class Journal;
class ResultSender;

struct Environment {
  const Clock& clock;
  Executor& executor;  // Runs ticks.
  Executor& workers;   // Runs work that must not delay a tick.
  Log& log;
  Meter& meter;
  Entropy& entropy;
  Journal* journal = nullptr;        // If null, nothing is recorded.
  ResultSender* results = nullptr;   // The journal, if there is one, uses the same sender.
  Executor* slow_workers = nullptr;  // Runs slow queries. If null, `workers` does.
};

}  // namespace broadside
