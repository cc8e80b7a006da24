#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <tuple>

#include "server/base/environment.hpp"

namespace broadside {

// Notices changes to files by polling, which also works on network drives and in containers.
class FileWatcher {
 public:
  // Watches each file that `load` reads on this thread, even if it then throws.
  void watch_reads(const std::function<void()>& load);

  // Watches for files that come and go in a directory and in its folders.
  void watch_folders(const std::filesystem::path& dir);

  // Returns true once after a change, when the files have stopped changing.
  bool poll();

 private:
  using Stamp = std::tuple<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stamp_of(const std::filesystem::path& path);

  std::map<std::filesystem::path, Stamp> stamps_;
  Instant polled_at_;
  bool has_changed_ = false;
};

}  // namespace broadside
