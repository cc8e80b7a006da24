#include "server/journal/write/archive.hpp"

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/records.hpp"
#include "server/journal/format/result_json.hpp"
#include "server/journal/write/file_appender.hpp"
#include "server/journal/write/result_sender.hpp"
#include "server/journal/write/retention.hpp"

namespace broadside {
namespace {

// This file is kept when recordings and results are deleted.
constexpr const char* last_id_path = "last_match_id";

// At most this many results wait for a failing disk, in about 50 MB. Beyond that, only the log has
// the oldest. Final checkpoints are larger, so fewer of those wait.
constexpr std::size_t unwritten_max = 10'000;
constexpr std::size_t incomplete_appenders_max = 500;

constexpr std::chrono::minutes scan_interval{1};

// With retention limits, a scan also runs once this share of the results is new. The average cost
// of ending a match then does not grow with the number of results.
constexpr double new_results_share_max = 0.005;

// A compressed file that is cut short loses only its last block. Damage throws, so the file that
// this would replace is kept.
void compress_records(RecordStream& records, Disk::File& file, JournalContext& context) {
  Compressor compressor(file);
  copy_records(records, [&](std::string_view block) {
    compressor.add(block);
    compressor.end_block();
    ++context.progress;
  });
  compressor.finish();
}

}  // namespace

void Archive::load() {
  for (const Folder& folder : {replays_folder, results_folder, problems_folder, unsent_folder}) {
    context_.errors.attempt(0, "match ids may repeat", [&] {
      for (const auto& [id, entry] : folder.list(context_.disk)) observe_id(id);
    });
  }
  context_.errors.attempt(0, "match ids may repeat", [&] {
    stored_id_ = parse_match_id(read_line(context_.disk, last_id_path).value_or("")).value_or(0);
    observe_id(stored_id_);
  });
  context_.errors.attempt(0, "results are not listed",
                          [&] { context_.finished.load(context_.disk); });
  context_.errors.attempt(0, "the key of an ended match may be used again",
                          [&] { ended_keys_.load(context_.disk); });
}

void Archive::observe_id(MatchId id) {
  for (MatchId last = last_id_; last < id && !last_id_.compare_exchange_weak(last, id);) {
  }
}

void Archive::on_match_ended(MatchId id, std::string_view key, const std::string& result) {
  ++unwritten_count_;
  ended_keys_.add(key);
  log_result(context_.log, id, result);
  if (context_.results != nullptr) context_.results->add(id, result);
}

// Compression waits behind the results of all matches that have ended by then.
void Archive::finish_later(MatchId id, std::string result,
                           std::shared_ptr<FileAppender> incomplete) {
  context_.background.post([this, id, match = Finished{std::move(result), std::move(incomplete)}] {
    if (unwritten_.size() == unwritten_max) {
      context_.log.write(LogLevel::error, {unwritten_.begin()->first},
                         "the result will not be written: too many wait for the disk");
      unwritten_.erase(unwritten_.begin());
      has_dropped_a_result_ = true;
      --unwritten_count_;
    }
    unwritten_[id] = match;
    if (unwritten_.size() > incomplete_appenders_max) unwritten_[id].incomplete.reset();
    write_results();
    // A disk that fails does not keep the result from being sent.
    if (context_.results != nullptr) context_.results->release(id);
  });
}

void Archive::on_match_saved(MatchId id, std::shared_ptr<FileAppender> appender, bool is_synced) {
  if (!is_synced) {
    context_.log.write(LogLevel::error, {id},
                       "not saved: unless a retry succeeds before the server exits, a restart "
                       "resumes the match from where its recording stops");
  }
  context_.background.post([this, id, appender = std::move(appender), is_synced] {
    saved_[id] = appender;
    if (!is_synced) has_unsaved_ = true;
  });
}

void Archive::retry_later() {
  if (is_retry_queued_.exchange(true)) return;
  context_.background.post([this] {
    is_retry_queued_ = false;
    if (!unwritten_.empty()) write_results();
    complete_saves();
  });
}

// The newest goes first, so that a result that can never be written blocks no later one.
void Archive::write_results() {
  while (!unwritten_.empty()) {
    const MatchId id = unwritten_.rbegin()->first;
    const auto write = [&] { write_result(id, unwritten_.at(id)); };
    if (!context_.errors.attempt(id, "the result is not written yet", write)) break;
    unwritten_.erase(id);
    --unwritten_count_;
    ++context_.progress;
    ++results_since_scan_;
  }
  const bool are_many_new = static_cast<double>(results_since_scan_) >=
                            new_results_share_max * static_cast<double>(context_.finished.size());
  if (has_limits() && (are_many_new || !unwritten_.empty())) scan_later();
}

// If the server dies before the last step, the next start repeats all of them.
void Archive::write_result(MatchId id, Finished& match) {
  Disk& disk = context_.disk;
  if (match.incomplete) {
    const auto complete = [&] { match.incomplete->complete(); };
    if (context_.errors.attempt(id, "the recording lacks its end", complete)) {
      match.incomplete.reset();
    }
  }
  ended_keys_.store(disk);
  if (context_.results != nullptr) context_.results->store(id);
  store_last_id();
  if (retention_.keeps_finished) {
    replace_with_line(disk, results_folder.path(id), match.result);
    context_.finished.add(id);
    compress_later(id);
  } else {
    remove_copies(disk, id);
    disk.remove(replays_folder.path(id));
  }
}

// Successful saves are checked too, because their files may have been removed since.
void Archive::complete_saves() {
  bool has_unsaved = false;
  for (const auto& saved : saved_) {
    const auto complete = [&] { saved.second->complete(); };
    if (!context_.errors.attempt(saved.first, "not saved yet", complete)) has_unsaved = true;
    ++context_.progress;
  }
  has_unsaved_ = has_unsaved;
}

void Archive::compress_later(MatchId id) {
  context_.background.post([this, id] {
    context_.errors.attempt(id, "the recording stays uncompressed", [&] { compress(id); });
  });
}

void Archive::scan_later() {
  if (!is_scan_queued_.exchange(true)) context_.background.post([this] { scan(); });
}

void Archive::scan_if_due() {
  if (context_.clock.now() - scanned_at_.load() >= scan_interval) scan_later();
}

void Archive::scan() {
  is_scan_queued_ = false;
  scanned_at_ = context_.clock.now();
  results_since_scan_ = 0;
  ErrorReporter& errors = context_.errors;
  if (has_limits()) {
    errors.attempt(0, "old recordings are not deleted",
                   [&] { apply_retention(context_, retention_, [this] { store_last_id(); }); });
  }
  if (has_limits() || !retention_.keeps_finished) {
    errors.attempt(0, "old content is not deleted", [&] { content_.remove_unused(); });
  }
  errors.attempt(0, "results are not listed", [&] { context_.finished.load(context_.disk); });
}

void Archive::compress(MatchId id) {
  const std::string path = replays_folder.path(id);
  std::unique_ptr<Disk::File> plain;
  try {
    plain = context_.disk.open(path, Disk::Mode::read);
  } catch (const NoSuchFile&) {
    return;  // The file was never written, or has been deleted since.
  }
  RecordStream records(std::move(plain), path);
  replace_file(context_.disk, path,
               [&](Disk::File& file) { compress_records(records, file, context_); });
}

void Archive::store_last_id() {
  const MatchId id = last_id_;
  if (id == stored_id_ && exists(context_.disk, last_id_path)) return;
  replace_with_line(context_.disk, last_id_path, std::to_string(id));
  stored_id_ = id;
}

}  // namespace broadside
