#include "server/journal/read/recovery.hpp"

#include <fmt/core.h>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/read/rebuild.hpp"
#include "server/journal/write/recorder.hpp"

namespace broadside {
namespace {

class Recovery {
 public:
  Recovery(JournalContext& context, Archive& archive, ContentStore& content, double recent_s)
      : context_(context), archive_(archive), content_(content), recent_s_(recent_s) {}

  std::vector<RecoveredMatch> run() {
    std::map<MatchId, Disk::FileInfo> replays;
    context_.errors.attempt(0, "no match is rebuilt", [&] {
      results_ = results_folder.list(context_.disk);
      problems_ = problems_folder.list(context_.disk);
      replays = replays_folder.list(context_.disk);
    });
    for (const auto& [id, entry] : replays) {
      try {
        if (!is_done_with(id, entry)) recover_one(id, entry);
      } catch (const std::exception& error) {
        report(id, error.what());
      }
    }
    return std::move(matches_);
  }

 private:
  std::unique_ptr<Disk::File> open(MatchId id) const {
    return context_.disk.open(replays_folder.path(id), Disk::Mode::read);
  }

  bool is_recent(double unix_s) const { return context_.clock.unix_s() - unix_s <= recent_s_; }

  // Only compression changes a recording after its result is written, so most need not be opened.
  bool is_done_with(MatchId id, const Disk::FileInfo& entry) const {
    const auto result = results_.find(id);
    if (is_recent(entry.changed_unix_s)) return false;
    if (result != results_.end() && entry.changed_unix_s > result->second.changed_unix_s)
      return true;
    return is_compressed(*open(id));
  }

  void recover_one(MatchId id, const Disk::FileInfo& entry) {
    const std::string path = replays_folder.path(id);
    const bool is_plain = !is_compressed(*open(id));
    const bool has_result = results_.contains(id);
    const std::optional<RecordingScan> scan = scan_recording({open(id), path}, recent_s_);
    if (scan && !scan->damage.empty() && (has_result || !is_plain)) {
      throw DamagedRecording(scan->damage);
    }
    if (scan && scan->has_ended) {
      if (is_recent(scan->unix_s) || (is_plain && !has_result)) rebuild(id, *scan, is_plain);
    } else if (is_plain && !has_result) {  // With a result, the ending was never recorded.
      if (scan) {
        rebuild(id, *scan, is_plain);
      } else {
        context_.log.write(
            LogLevel::debug, {.match_id = id},
            fmt::format("{} stops after {} bytes, before anything was sent", path, entry.size));
      }
    }
    if (is_plain && has_result) archive_.compress_later(id);
    if (problems_.contains(id)) {
      context_.errors.attempt(id, "an old file in problems/ is not deleted",
                              [&] { context_.disk.remove(problems_folder.path(id)); });
    }
  }

  // A match resumes from the last flush before any damage, or from the last checkpoint if the
  // simulation of the later ticks differs.
  void rebuild(MatchId id, RecordingScan scan, bool is_plain) {
    RecordingReader reader(open(id), replays_folder.path(id));
    const RecordingHeader& header = reader.header();
    if (header.match_id != id) {
      throw InputError(
          fmt::format("it is the recording of match {}, under another name", header.match_id));
    }
    const std::shared_ptr<const Catalog> catalog = content_.find(header.content.whole);
    RebuildResult rebuilt;
    try {
      rebuilt = rebuild_match(reader, scan, catalog, recent_s_);
    } catch (const SimulationDiffers& error) {
      scan.tick = scan.checkpoint_tick;
      scan.size = scan.checkpoint_size;
      scan.damage = error.what();
      RecordingReader again(open(id), replays_folder.path(id));
      rebuilt = rebuild_match(again, scan, catalog, recent_s_);
    }
    if (!scan.has_ended) {
      const bool is_rolled_back = !scan.damage.empty();
      if (is_rolled_back) {
        context_.log.write(
            LogLevel::warning, {.match_id = id},
            fmt::format("the match resumes from tick {}, and its recording is copied to {}: {}",
                        scan.tick, copy_path(id, scan.size), scan.damage));
      }
      ResumePoint start{scan.size, is_rolled_back, scan.is_outdated};
      context_.errors.attempt(id, "the recording is not yet converted to the current format",
                              [&] { start = migrate_recording(context_.disk, id, start); });
      rebuilt.match.recorder =
          std::make_unique<Recorder>(context_, archive_, content_, catalog, header, start);
    } else if (is_plain && !results_.contains(id)) {
      archive_.on_match_ended(id, header.plan.key, rebuilt.result);
      // Resuming clients are told the ending, so a power cut must not be able to undo it.
      context_.errors.attempt(id, "the recording would not survive a power cut",
                              [&] { open(id)->sync(); });
      archive_.finish_later(id, std::move(rebuilt.result));
    }
    if (!scan.has_ended || is_recent(scan.unix_s)) matches_.push_back(std::move(rebuilt.match));
  }

  // Recovery is retried at each start, since the cause may be fixed, but it is an error only once.
  void report(MatchId id, const std::string& cause) {
    const std::string path = replays_folder.path(id);
    context_.meter.count(Counter::recovery_failures, 1);
    if (problems_.contains(id)) {
      return context_.log.write(
          LogLevel::info, {.match_id = id},
          fmt::format("{} is still kept, as at an earlier start: {}", path, cause));
    }
    context_.log.write(
        LogLevel::error, {.match_id = id},
        fmt::format("the match cannot be rebuilt, and {} is kept as it is: {}", path, cause));
    context_.errors.attempt(id, "this will be reported again at the next start", [&] {
      replace_with_line(context_.disk, problems_folder.path(id), cause);
    });
  }

  JournalContext& context_;
  Archive& archive_;
  ContentStore& content_;
  double recent_s_;
  std::map<MatchId, Disk::FileInfo> results_;
  std::map<MatchId, Disk::FileInfo> problems_;
  std::vector<RecoveredMatch> matches_;
};

}  // namespace

std::vector<RecoveredMatch> recover_matches(JournalContext& context, Archive& archive,
                                            ContentStore& content, double recent_s) {
  return Recovery(context, archive, content, recent_s).run();
}

}  // namespace broadside
