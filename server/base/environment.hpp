#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string_view>

#include "server/base/meter.hpp"

// What the host is handed in place of an operating system, so that a simulator can drive it too.
// Any thread may call any of it.
namespace broadside {

using Instant = std::chrono::steady_clock::time_point;
using MatchId = std::uint32_t;   // From 1.
using ClientId = std::uint64_t;  // From 1, one for each connection.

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
  virtual double unix_s() const = 0;  // By the calendar, which may jump.
};

class Executor {
 public:
  virtual ~Executor() = default;

  // Runs the task once, on any thread, no sooner than it is due and never within this call.
  virtual void run_at(Instant due, std::function<void()> task) = 0;
};

enum class LogLevel { debug, info, warning, error };

// Whom a line of the log is about; 0 for no one.
struct LogSubject {
  MatchId match_id = 0;
  ClientId client_id = 0;
};

class Log {
 public:
  virtual ~Log() = default;

  // Ticks call this, so it must never wait.
  virtual void write(LogLevel level, LogSubject subject, std::string_view text) = 0;
};

class Entropy {
 public:
  virtual ~Entropy() = default;
  virtual std::uint64_t draw() = 0;  // That nobody can guess.
};

class Journal;
class ResultSender;

struct Environment {
  const Clock& clock;
  Executor& executor;  // For ticks.
  Executor& workers;   // For all that must not hold a tick up.
  Log& log;
  Meter& meter;
  Entropy& entropy;
  Journal* journal = nullptr;       // Without one, nothing is recorded.
  ResultSender* results = nullptr;  // The journal has the same one, if there is a journal.
};

}  // namespace broadside
