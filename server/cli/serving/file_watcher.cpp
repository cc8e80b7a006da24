#include "server/cli/serving/file_watcher.hpp"

#include <utility>

#include "common/read_file.hpp"
#include "server/content/asset_index.hpp"

namespace broadside {
namespace {

constexpr std::chrono::milliseconds watch_interval{150};

}  // namespace

// A missing file has a stamp too, made of the values that stand for an error.
FileWatcher::Stamp FileWatcher::stamp_of(const std::filesystem::path& path) {
  std::error_code error;
  return {last_write_time(path, error), file_size(path, error)};
}

void FileWatcher::watch_reads(const std::function<void()>& load) {
  const ReadObserver observer(
      [this](const std::filesystem::path& file) { stamps_[file] = stamp_of(file); });
  load();
}

void FileWatcher::watch_folders(const std::filesystem::path& dir) {
  stamps_.try_emplace(dir, stamp_of(dir));
  for (const char* const kind : {"ships", "shells", "maps"}) {
    for (const auto& folder : folders_named(kind, dir))
      stamps_.try_emplace(folder, stamp_of(folder));
  }
}

bool FileWatcher::poll() {
  const Instant now = Instant::clock::now();
  if (now - polled_at_ < watch_interval) return false;
  polled_at_ = now;
  bool is_changing = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp fresh = stamp_of(path);
    if (std::exchange(stamp, fresh) != fresh) is_changing = true;
  }
  return std::exchange(has_changed_, is_changing) && !is_changing;
}

}  // namespace broadside
