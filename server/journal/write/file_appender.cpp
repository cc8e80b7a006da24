#include "server/journal/write/file_appender.hpp"

#include <utility>

#include "server/journal/disk/data_dir.hpp"

namespace broadside {
namespace {

// When more than this is queued for the disk, records are dropped so that memory stays bounded.
constexpr std::size_t match_queue_bytes_max = 128 << 20;
constexpr std::size_t queue_bytes_max = 512 << 20;

// With a check each second, a power cut loses about 5 s of a match at most.
constexpr std::chrono::seconds unsynced_max{4};

std::size_t bytes_in(const FileAppender::Batch& batch) {
  std::size_t bytes = 0;
  for (const auto& [kind, body] : batch) bytes += body.size();
  return bytes;
}

}  // namespace

FileAppender::FileAppender(JournalContext& context, ContentStore& content,
                           std::shared_ptr<const Catalog> catalog, MatchId id, std::string header,
                           ResumePoint start)
    : context_(context),
      content_(content),
      catalog_(std::move(catalog)),
      id_(id),
      path_(replays_folder.path(id)),
      header_(std::move(header)),
      flushed_size_(start.size),
      owns_the_file_(start.size > 0),
      must_keep_a_copy_(start.keeps_a_copy),
      is_outdated_(start.is_outdated) {}

void FileAppender::write(Batch batch, std::function<void()> then) {
  if (queued_bytes_ > match_queue_bytes_max || context_.queued_bytes > queue_bytes_max) {
    has_dropped_a_batch_ = true;
    report_failure("the disk does not keep up");
    if (then) context_.writer.post(std::move(then));
    return;
  }
  const std::size_t bytes = bytes_in(batch);
  queued_bytes_ += bytes;
  context_.queued_bytes += bytes;
  context_.writer.post([this, self = shared_from_this(), batch = std::move(batch), bytes,
                        follows_a_gap = std::exchange(has_dropped_a_batch_, false),
                        then = std::move(then)] {
    if (!std::exchange(is_registered_, true)) context_.appenders.push_back(self);
    if (follows_a_gap) {
      has_gap_ = true;
      set_failing(true);
    }
    if (try_to_append(batch) && !batch.empty()) {
      if (has_checkpoint(batch.back().first)) {
        sync_later();
      } else if (!unsynced_since_) {
        unsynced_since_ = context_.clock.now();
      }
    }
    queued_bytes_ -= bytes;
    context_.queued_bytes -= bytes;
    if (then) then();
  });
}

void FileAppender::close(Batch batch, std::function<void(bool)> then) {
  context_.writer.post([this, self = shared_from_this(), batch = std::move(batch),
                        follows_a_gap = has_dropped_a_batch_, then = std::move(then)]() mutable {
    is_closed_ = true;
    has_gap_ = has_gap_ || follows_a_gap;
    last_batch_ = std::move(batch);
    const bool is_written = try_to_append(last_batch_);
    file_.reset();
    context_.syncer.post([this, self, is_written, then = std::move(then)] {
      then(is_written &&
           context_.errors.attempt(id_, "the recording would not survive a power cut",
                                   [&] { sync(*context_.disk.open(path_, Disk::Mode::read)); }));
    });
  });
}

void FileAppender::complete() {
  if (has_gap_ || !exists(context_.disk, path_)) {
    has_gap_ = true;
    append(last_batch_);
    file_.reset();
  }
  sync(*context_.disk.open(path_, Disk::Mode::read));
}

void FileAppender::check() {
  if (is_closed_ || has_gap_) return;
  if (file_ && !file_->is_at_its_path()) {
    if (try_to_append({})) sync_later();
  } else if (unsynced_since_ && context_.clock.now() - *unsynced_since_ >= unsynced_max) {
    sync_later();
  }
}

bool FileAppender::try_to_append(const Batch& batch) {
  if (has_gap_ && (batch.empty() || !has_checkpoint(batch.back().first))) return false;
  try {
    append(batch);
    return true;
  } catch (const DiskError& error) {
    has_gap_ = true;
    report_failure(error.what());
    return false;
  }
}

void FileAppender::append(const Batch& batch) {
  if (!file_) open();
  if (batch.empty() || has_checkpoint(batch.back().first)) restore_if_removed();
  if (has_gap_) {
    file_->truncate(flushed_size_);
    size_ = flushed_size_;
  }
  if (batch.empty()) return;

  std::string bytes;
  bytes.reserve(bytes_in(batch) + batch.size() * record_frame_bytes);
  const auto add = [&](RecordKind kind, std::string_view body) {
    if (body.size() > record_bytes_max) throw DiskError("its state is too large");
    append_record({kind, size_ + bytes.size(), body}, bytes);
  };
  if (size_ == 0) {
    bytes = recording_preamble;
    add(RecordKind::header, header_);
  }
  for (const auto& [kind, body] : batch) {
    // Ticks after a gap have no state to start from.
    if (!has_gap_ || kind != RecordKind::ticks) add(kind, body);
  }
  file_->append(bytes);
  context_.meter.count(Counter::journal_bytes, bytes.size());
  size_ += bytes.size();
  if (is_flush(batch.back().first)) flushed_size_ = size_;
  if (std::exchange(has_gap_, false) && set_failing(false)) {
    context_.log.write(LogLevel::info, {id_}, "recorded again, after a gap");
  }
}

void FileAppender::open() {
  if (is_outdated_) {  // The disk refused the migration during recovery.
    flushed_size_ =
        migrate_recording(context_.disk, id_, {flushed_size_, must_keep_a_copy_, true}).size;
    is_outdated_ = false;
  }
  std::unique_ptr<Disk::File> file = context_.disk.open(path_, Disk::Mode::append);
  const std::uint64_t size = file->size();
  if (!owns_the_file_ && size > 0) throw DiskError(path_ + " is there already");
  owns_the_file_ = true;
  if (size < flushed_size_) {  // The file was removed while it was closed.
    flushed_size_ = 0;
    has_gap_ = true;
  }
  if (size > flushed_size_) {
    if (must_keep_a_copy_) replace_with_copy(context_.disk, copy_path(id_, flushed_size_), *file);
    file->truncate(flushed_size_);
    file->sync();  // Otherwise a power cut could bring back the records that were cut off.
  }
  must_keep_a_copy_ = false;
  size_ = flushed_size_;
  file_ = std::move(file);
}

// An open file can still be read after its path is removed, so nothing is lost.
void FileAppender::restore_if_removed() {
  if (file_->is_at_its_path()) return;
  replace_with_copy(context_.disk, path_, *file_);
  file_ = context_.disk.open(path_, Disk::Mode::append);
  is_sync_queued_ = false;  // A queued sync has the removed file.
  context_.errors.report(id_, "the recording was restored", path_ + " was removed");
}

void FileAppender::sync_later() {
  unsynced_since_.reset();
  if (is_sync_queued_.exchange(true)) return;
  context_.syncer.post([this, self = shared_from_this(), file = file_] {
    is_sync_queued_ = false;
    if (is_closed_) return;
    context_.errors.attempt(id_, "the recording would not survive a power cut",
                            [&] { sync(*file); });
  });
}

void FileAppender::sync(Disk::File& file) {
  file.sync();
  content_.store_if_missing(catalog_);
}

void FileAppender::report_failure(std::string_view cause) {
  if (!set_failing(true)) return;
  context_.errors.report(id_, "the match runs unrecorded until a checkpoint can be written", cause);
}

// Returns whether the value changed.
bool FileAppender::set_failing(bool is_failing) {
  const std::lock_guard lock(mutex_);
  if (is_failing_.exchange(is_failing) == is_failing) return false;
  if (!is_released_) is_failing ? ++context_.unrecorded_matches : --context_.unrecorded_matches;
  return true;
}

void FileAppender::release() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(is_released_, true) && is_failing_) --context_.unrecorded_matches;
}

}  // namespace broadside
