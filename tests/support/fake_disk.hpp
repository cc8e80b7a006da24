#pragma once

#include <functional>
#include <limits>
#include <map>
#include <mutex>
#include <optional>

#include "ballistics/random.hpp"
#include "server/base/environment.hpp"
#include "server/journal/disk/disk.hpp"

namespace broadside::test {

// A disk in memory, which can fill up, fail and crash. It must outlive its open files.
class FakeDisk final : public Disk {
 public:
  // The clock gives the files their timestamps. Without one, all have time 0.
  explicit FakeDisk(const Clock* clock = nullptr) : clock_(clock) {}

  std::unique_ptr<File> open(const std::string& path, Mode mode) override;
  std::vector<FileInfo> list(const std::string& folder) override;
  void remove(const std::string& path) override;
  void rename(const std::string& from, const std::string& to) override;

  // An append that would take the total past this many bytes writes what fits, and then fails.
  void set_capacity(std::uint64_t bytes);

  // While it is set, each call that would change something fails and changes nothing.
  void set_failing(bool is_failing);

  // All that has been appended so far will survive a crash, as it does once its file is synced.
  void settle();

  // Each file keeps what is settled, and `kept(n)` of the n bytes that were appended to it since.
  // Then every call fails until `revive`, and those on files that are open now fail for good.
  void crash(const std::function<std::size_t(std::size_t)>& kept);

  // As `crash`, but each file keeps any length of what was not synced, any sector of that may be
  // zeros, and a file that was never synced may be gone.
  void cut_power(Random& random);

  // As `crash`, but all that was written stays, and stays at risk until it is synced.
  void kill_process();

  // Whether a power cut would leave some of the file.
  bool is_synced(const std::string& path) const;

  // The process dies in the change that follows this many more. If that is an append, it leaves
  // this share of its bytes. Nothing else is lost.
  void crash_after(std::size_t changes, double share_written = 0.5);

  void revive();
  bool is_dead() const;

  // These work on a dead disk too.
  std::map<std::string, std::string> files() const;  // By path.
  void put(const std::string& path, std::string bytes);

 private:
  class OpenFile;

  struct Node {
    std::string bytes;
    std::size_t settled = 0;
    double changed_unix_s = 0;
  };

  double unix_s() const { return clock_ != nullptr ? clock_->unix_s() : 0; }
  void require_alive(const std::string& path, std::uint64_t life) const;
  void begin_change(const std::string& path, std::uint64_t life);
  void die();
  std::uint64_t free_bytes() const;

  const Clock* clock_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Node>> nodes_;
  std::uint64_t capacity_ = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t life_ = 0;  // How many crashes there have been.
  std::optional<std::size_t> changes_left_;
  double share_written_ = 0;
  bool is_failing_ = false;
  bool is_dead_ = false;
};

}  // namespace broadside::test
