#pragma once

#include <csignal>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/environment.hpp"

// What a long-running command needs of the operating system.
namespace broadside {

// Turns SIGTERM and SIGINT from the end of the process into a request to stop. Make it before any
// thread is started, content's loading included, since threads inherit what it sets.
class StopSignals {
 public:
  StopSignals();

  // Whether one has come.
  bool poll();

 private:
  sigset_t signals_{};
  bool came_ = false;
};

enum class Signal { terminate, interrupt, hang_up };

std::string_view name_of(Signal signal);

// The same for a server, which takes SIGHUP too, and tells one signal from the next.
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

std::vector<std::string> environment_variables();  // Each "NAME=value".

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

// A reader of the log that goes away must not take the server with it.
void survive_broken_pipes();

// The usual soft limit of 1,024 open files would be reached at about that many clients.
void raise_open_file_limit();

}  // namespace broadside
