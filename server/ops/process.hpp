#pragma once

#include <csignal>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/environment.hpp"

// Operating system support for long-running commands.
namespace broadside {

// Turns SIGTERM and SIGINT into a request to stop. Construct it before any thread starts, including
// those that load content, because threads inherit the signal mask.
class StopSignals {
 public:
  StopSignals();

  // Returns whether either signal has arrived.
  bool poll();

 private:
  sigset_t signals_{};
  bool has_arrived_ = false;
};

enum class Signal { terminate, interrupt, hang_up };

std::string_view name_of(Signal signal);

// Like StopSignals, but it also takes SIGHUP, and reports each signal separately.
class ServerSignals {
 public:
  ServerSignals();

  std::optional<Signal> wait(double timeout_s) const;

 private:
  sigset_t signals_;
};

class SystemEntropy final : public Entropy {
 public:
  std::uint64_t draw() override;
};

std::vector<std::string> environment_variables();  // Each has the form "NAME=value".

struct ProcessUsage {
  double cpu_s = 0;
  std::uint64_t resident_bytes = 0;
  std::uint64_t open_files = 0;
  std::uint64_t open_files_max = 0;
};

ProcessUsage process_usage();

// The tightest CPU quota, in cores, of this process's cgroup and those above it, under cgroup v1 or
// v2. `root` is the directory that holds `proc` and `sys`.
std::optional<double> cpu_quota_cores(const std::filesystem::path& root);

// The cores that this process may run on, or its CPU quota rounded up if that is fewer.
unsigned usable_cores();

// So that the server survives when the reader of its log exits.
void ignore_sigpipe();

// Returns freed memory to the system, which the allocator would otherwise keep.
void release_free_memory();

// Raises the soft limit on open files, whose usual 1,024 allows only about that many clients.
void raise_open_file_limit();

}  // namespace broadside
