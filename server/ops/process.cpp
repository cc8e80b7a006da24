#include "server/ops/process.hpp"

#include <cmath>
#include <ctime>
#include <fstream>
#include <thread>

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/check.hpp"

namespace broadside {
namespace {

sigset_t block(std::initializer_list<int> numbers) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : numbers) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

std::uint64_t resident_bytes() {
  std::uint64_t mapped_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

// Listing the descriptors opens one more. That one is not counted, and may exceed the limit.
std::uint64_t open_files(std::uint64_t limit) {
  std::error_code error;
  const std::filesystem::directory_iterator all("/proc/self/fd", error);
  if (error) return error == std::errc::too_many_files_open ? limit : 0;
  return std::distance(begin(all), end(all)) - 1;
}

// Without a quota, v2's file says "max" and v1's says -1.
std::optional<double> quota_of_cgroup(const std::filesystem::path& directory) {
  double quota_us = 0;
  double period_us = 0;
  std::ifstream(directory / "cpu.max") >> quota_us >> period_us;
  std::ifstream(directory / "cpu.cfs_quota_us") >> quota_us;
  std::ifstream(directory / "cpu.cfs_period_us") >> period_us;
  if (quota_us <= 0 || period_us <= 0) return std::nullopt;
  return quota_us / period_us;
}

}  // namespace

StopSignals::StopSignals() : signals_(block({SIGTERM, SIGINT})) {}

bool StopSignals::poll() {
  const timespec no_wait{};
  has_arrived_ = has_arrived_ || sigtimedwait(&signals_, nullptr, &no_wait) > 0;
  return has_arrived_;
}

std::string_view name_of(Signal signal) {
  if (signal == Signal::hang_up) return "SIGHUP";
  return signal == Signal::interrupt ? "SIGINT" : "SIGTERM";
}

ServerSignals::ServerSignals() : signals_(block({SIGTERM, SIGINT, SIGHUP})) {}

std::optional<Signal> ServerSignals::wait(double timeout_s) const {
  const timespec timeout{static_cast<time_t>(timeout_s),
                         static_cast<long>(std::fmod(timeout_s, 1) * 1e9)};
  const int number = sigtimedwait(&signals_, nullptr, &timeout);
  if (number < 0) return std::nullopt;
  if (number == SIGHUP) return Signal::hang_up;
  return number == SIGINT ? Signal::interrupt : Signal::terminate;
}

std::uint64_t SystemEntropy::draw() {
  std::uint64_t bits = 0;
  BROADSIDE_CHECK(getentropy(&bits, sizeof bits) == 0);
  return bits;
}

std::vector<std::string> environment_variables() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable)
    variables.emplace_back(*variable);
  return variables;
}

ProcessUsage process_usage() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return {.cpu_s = static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
          .resident_bytes = resident_bytes(),
          .open_files = open_files(limit.rlim_cur),
          .open_files_max = limit.rlim_cur};
}

// A container may have its own cgroup mounted as the root and still be told the host's path for it.
// The walk upward finds that one too.
std::optional<double> cpu_quota_cores(const std::filesystem::path& root) {
  std::optional<double> tightest;
  std::ifstream cgroups(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(cgroups, id, ':') && std::getline(cgroups, controllers, ':') &&
         std::getline(cgroups, path)) {
    const bool is_v2 = controllers.empty();
    if (!is_v2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const std::filesystem::path mount = root / (is_v2 ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      const std::optional<double> quota = quota_of_cgroup(mount / group);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
      if (group.empty()) break;
    }
  }
  return tightest;
}

unsigned usable_cores() {
  cpu_set_t allowed{};
  const bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const unsigned cores = is_known ? CPU_COUNT(&allowed) : std::thread::hardware_concurrency();
  const std::optional<double> quota = cpu_quota_cores("/");
  return quota && *quota < cores ? static_cast<unsigned>(std::ceil(*quota)) : cores;
}

void ignore_sigpipe() { std::signal(SIGPIPE, SIG_IGN); }

void release_free_memory() { malloc_trim(0); }

void raise_open_file_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace broadside
