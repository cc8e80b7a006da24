#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "server/journal/format/records.hpp"
#include "server/journal/write/content_store.hpp"
#include "server/journal/write/resume_point.hpp"

namespace broadside {

// Appends one recorder's records to its file, off the tick threads. After a write has failed, it
// drops records until a checkpoint is written, which leaves a gap in the recording.
class FileAppender : public std::enable_shared_from_this<FileAppender> {
 public:
  // Records for one write. If one of them is a flush, it is the last.
  using Batch = std::vector<std::pair<RecordKind, std::string>>;

  // `header` is the body of the file's first record.
  FileAppender(JournalContext& context, ContentStore& content,
               std::shared_ptr<const Catalog> catalog, MatchId id, std::string header,
               ResumePoint start);

  // Call it on the recorder's thread. `then` runs on the writer, when the batch is written or
  // dropped.
  void write(Batch batch, std::function<void()> then);

  // Call it on the recorder's thread, with the checkpoint that ends or saves the match. `then` runs
  // on the syncer, and its argument says whether the checkpoint is synced.
  void close(Batch batch, std::function<void(bool)> then);

  // After `close` has called back: writes the last checkpoint again if it is not in the file, and
  // syncs. One thread at a time may call it. Throws DiskError.
  void complete();

  // Call it on the writer, about once a second. It restores a removed file, and limits how long a
  // write stays unsynced.
  void check();

  // Whether the file lacks the match's last flush.
  bool is_failing() const { return is_failing_; }

  // Call it when the match stops running, so that it no longer counts as unrecorded.
  void release();

 private:
  bool try_to_append(const Batch& batch);
  void append(const Batch& batch);
  void open();
  void restore_if_removed();
  void sync_later();
  void sync(Disk::File& file);
  void report_failure(std::string_view cause);
  bool set_failing(bool is_failing);

  JournalContext& context_;
  ContentStore& content_;
  const std::shared_ptr<const Catalog> catalog_;
  const MatchId id_;
  const std::string path_;
  const std::string header_;

  bool has_dropped_a_batch_ = false;  // The recorder's thread owns it.

  // Only the writer uses these, until the appender is closed.
  std::shared_ptr<Disk::File> file_;  // A queued sync shares it.
  std::uint64_t size_ = 0;
  std::uint64_t flushed_size_;  // Up to the end of the last whole flush.
  bool owns_the_file_;
  bool must_keep_a_copy_;
  bool is_outdated_;
  bool has_gap_ = false;
  bool is_registered_ = false;
  std::optional<Instant> unsynced_since_;
  Batch last_batch_;

  std::atomic<bool> is_closed_ = false;
  std::atomic<bool> is_sync_queued_ = false;
  std::atomic<std::size_t> queued_bytes_ = 0;

  std::mutex mutex_;  // Guards changes to the next two.
  std::atomic<bool> is_failing_ = false;
  bool is_released_ = false;
};

}  // namespace broadside
