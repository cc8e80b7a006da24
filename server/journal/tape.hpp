#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "server/journal/workshop.hpp"

namespace broadside {

// The way from a recorder to its file. What is queued keeps it alive.
class Tape : public std::enable_shared_from_this<Tape> {
 public:
  // It goes on after the file's first `size` bytes, and cuts off the rest. At 0 the file is new.
  Tape(Workshop& workshop, MatchId id, std::uint64_t size)
      : workshop_(workshop), id_(id), first_size_(size) {}

  // `then` runs on the writer, once the bytes are written or lost.
  void write(std::string bytes, std::function<void()> then);

  void lose(std::string_view cause);
  bool is_lost() const { return is_lost_; }

  // The match no longer runs.
  void release();

 private:
  void append(const std::string& bytes);

  Workshop& workshop_;
  const MatchId id_;
  const std::uint64_t first_size_;
  std::unique_ptr<Disk::File> file_;  // The writer's alone.
  std::atomic<std::size_t> queued_bytes_ = 0;

  std::mutex mutex_;  // For changing these two.
  std::atomic<bool> is_lost_ = false;
  bool is_released_ = false;
};

}  // namespace broadside
