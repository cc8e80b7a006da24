#include "server/journal/tape.hpp"

#include <utility>

#include "server/journal/files.hpp"

namespace broadside {
namespace {

// With this much waiting for the disk, a match loses its recording rather than the server its
// memory.
constexpr std::size_t match_queue_bytes_max = 128 << 20;
constexpr std::size_t queue_bytes_max = 512 << 20;

}  // namespace

void Tape::write(std::string bytes, std::function<void()> then) {
  if (queued_bytes_ > match_queue_bytes_max || workshop_.queued_bytes > queue_bytes_max) {
    lose("the disk does not keep up");
  }
  if (is_lost_) {
    if (then) workshop_.writer.post(std::move(then));
    return;
  }
  queued_bytes_ += bytes.size();
  workshop_.queued_bytes += bytes.size();
  workshop_.writer.post(
      [this, self = shared_from_this(), bytes = std::move(bytes), then = std::move(then)] {
        try {
          if (!is_lost_) append(bytes);
        } catch (const DiskError& error) {
          file_.reset();
          lose(error.what());
        }
        queued_bytes_ -= bytes.size();
        workshop_.queued_bytes -= bytes.size();
        if (then) then();
      });
}

void Tape::append(const std::string& bytes) {
  if (!file_) {
    const std::string path = replays_folder.path(id_);
    file_ = workshop_.disk.open(path, Disk::Mode::append);
    if (file_->size() != first_size_) {
      if (first_size_ == 0) throw DiskError(path + " is there already");
      file_->truncate(first_size_);
    }
  }
  if (bytes.empty()) return;
  file_->append(bytes);
  workshop_.meter.count(Counter::journal_bytes, bytes.size());
}

void Tape::lose(std::string_view cause) {
  {
    const std::lock_guard lock(mutex_);
    if (is_lost_.exchange(true)) return;
    if (!is_released_) ++workshop_.unrecorded_matches;
  }
  workshop_.alarm.raise(id_, "the match goes on unrecorded, and would not survive a crash", cause);
}

void Tape::release() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(is_released_, true) && is_lost_) --workshop_.unrecorded_matches;
}

}  // namespace broadside
