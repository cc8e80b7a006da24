#pragma once

#include <deque>
#include <map>
#include <string>

#include "server/journal/journal.hpp"

namespace broadside::test {

// All that a journal needs but a disk. Time passes, and tasks run, only when they are told to.
class FakeEnvironment final : public Clock, public Executor, public Log, public Meter {
 public:
  Journal::Dependencies around(Disk& disk) { return {disk, *this, *this, *this, *this, *this}; }

  Instant now() const override { return Instant(from_seconds(time_s - 1e9)); }
  double unix_s() const override { return time_s; }
  void run_at(Instant /*due*/, std::function<void()> task) override {
    tasks.push_back(std::move(task));
  }
  void count(Counter counter, std::uint64_t amount) override { counts[counter] += amount; }
  void write(LogLevel level, LogSubject /*subject*/, std::string_view text) override {
    if (level >= LogLevel::warning) errors.emplace_back(text);
  }

  void work() {
    for (; !tasks.empty(); tasks.pop_front()) tasks.front()();
  }

  double time_s = 1.8e9;
  std::deque<std::function<void()>> tasks;
  std::map<Counter, std::uint64_t> counts;
  std::vector<std::string> errors;
};

}  // namespace broadside::test
