#pragma once

#include <atomic>
#include <map>
#include <string>

#include "server/journal/context.hpp"
#include "server/journal/write/content_store.hpp"
#include "server/journal/write/ended_keys.hpp"

namespace broadside {

// Handles finished recordings: results, compression and retention. Any thread may call it, and the
// work runs on the background strand. Each step can be repeated after a crash.
class Archive {
 public:
  Archive(JournalContext& context, ContentStore& content, Retention retention)
      : context_(context), content_(content), retention_(retention) {}

  // Reads the match ids and the ended keys of the data directory. It waits for the disk.
  void load();
  void observe_id(MatchId id);
  MatchId last_id() const { return last_id_; }
  EndedKeys& ended_keys() { return ended_keys_; }

  // Call `on_match_ended` when the match ends, and `finish_later` when its recording has been
  // synced or has failed. After a failure, pass the appender as `incomplete`, to be retried with
  // the result.
  void on_match_ended(MatchId id, std::string_view key, const std::string& result);
  void finish_later(MatchId id, std::string result, std::shared_ptr<FileAppender> incomplete = {});

  void on_match_saved(MatchId id, std::shared_ptr<FileAppender> appender, bool is_synced);

  void compress_later(MatchId id);

  // A scan lists the whole directory. It applies the retention, deletes the content that this
  // leaves unused, and reloads the finished matches.
  void scan_later();
  void scan_if_due();

  // Tries again to write the results and the saved matches that are not on the disk.
  void retry_later();
  std::size_t unwritten_results() const { return unwritten_count_; }
  bool is_incomplete() const {
    return unwritten_count_ > 0 || has_dropped_a_result_ || has_unsaved_;
  }

 private:
  struct Finished {
    std::string result;
    std::shared_ptr<FileAppender> incomplete;
  };

  bool has_limits() const { return retention_.days || retention_.gigabytes; }
  void scan();
  void write_results();
  void write_result(MatchId id, Finished& match);
  void complete_saves();
  void compress(MatchId id);
  void store_last_id();

  JournalContext& context_;
  ContentStore& content_;
  const Retention retention_;
  EndedKeys ended_keys_;
  std::atomic<MatchId> last_id_ = 0;
  std::atomic<MatchId> stored_id_ = 0;
  std::atomic<bool> is_scan_queued_ = false;
  std::atomic<Instant> scanned_at_ = context_.clock.now();
  std::atomic<bool> is_retry_queued_ = false;
  std::atomic<std::size_t> unwritten_count_ = 0;
  std::atomic<bool> has_dropped_a_result_ = false;
  std::atomic<bool> has_unsaved_ = false;

  // Only the background strand uses these.
  std::size_t results_since_scan_ = 0;
  std::map<MatchId, Finished> unwritten_;
  std::map<MatchId, std::shared_ptr<FileAppender>> saved_;
};

}  // namespace broadside
