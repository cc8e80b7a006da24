#pragma once

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

// Code shared by the benchmarks. docs/performance.md gives their methods and results.
namespace broadside::bench {

// Implementations take turns this many times, so that load on the machine affects all alike.
inline constexpr int rounds = 5;

inline double thread_cpu_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

// Prints figures as they come, and keeps them for the JSON.
class Report {
 public:
  void add(std::string_view name, double value) {
    fmt::print("  {:<34}{:>12.6g}\n", name, value);
    std::fflush(stdout);
    members_ += fmt::format(R"({}"{}": {:.6g})", members_.empty() ? "" : ", ", name, value);
  }

  const std::string& members() const { return members_; }

 private:
  std::string members_;
};

// A benchmark's whole `main`.
inline int run(const char* name, const char* title, std::span<char*> arguments,
               void (*measure)(Report&)) try {
  fmt::print("{}: {}\n", name, title);
  Report report;
  measure(report);
  if (arguments.size() > 1 && std::string_view(arguments[1]) == "--json") {
    fmt::print("{{\"{}\": {{{}}}}}\n", name, report.members());
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", name, error.what());
  return 2;
}

}  // namespace broadside::bench
