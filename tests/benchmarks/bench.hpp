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

#include "server/content/library.hpp"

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

// What the command line asks for. scripts/bench has checked it.
struct Options {
  explicit Options(std::span<char*> arguments) {
    for (std::size_t i = 1; i < arguments.size(); ++i) {
      const std::string_view name = arguments[i];
      const bool has_value = i + 1 < arguments.size();
      if (name == "--json") prints_json = true;
      if (name == "--content-dir" && has_value) source.content_dir = arguments[++i];
      if (name == "--set" && has_value) source.overrides.emplace_back(arguments[++i]);
    }
  }

  std::shared_ptr<const Catalog> catalog() const { return load_catalog(source); }
  Rules rules() const { return rules_with("arcade", source); }

  bool prints_json = false;
  ContentSource source;
};

// A benchmark's whole `main`.
inline int run(const char* name, const char* title, std::span<char*> arguments,
               void (*measure)(const Options&, Report&)) try {
  fmt::print("{}: {}\n", name, title);
  Report report;
  const Options options(arguments);
  measure(options, report);
  if (options.prints_json) {
    fmt::print("{{\"{}\": {{{}}}}}\n", name, report.members());
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", name, error.what());
  return 2;
}

}  // namespace broadside::bench
