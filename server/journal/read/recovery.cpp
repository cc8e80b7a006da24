#include "server/journal/read/recovery.hpp"

#include <fmt/core.h>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/read/rebuild.hpp"
#include "server/journal/write/match_recorder.hpp"

namespace broadside {
namespace {

class Recovery {
 public:
  Recovery(Workshop& workshop, Archive& archive, ContentStore& content, double recent_s)
      : workshop_(workshop), archive_(archive), content_(content), recent_s_(recent_s) {}

  std::vector<Rebuilt> run() {
    std::map<MatchId, Disk::Entry> replays;
    workshop_.alarm.attempt(0, "no match is rebuilt", [&] {
      results_ = results_folder.list(workshop_.disk);
      problems_ = problems_folder.list(workshop_.disk);
      replays = replays_folder.list(workshop_.disk);
    });
    for (const auto& [id, entry] : replays) {
      try {
        if (!is_done_with(id, entry)) take_up(id, entry);
      } catch (const std::exception& error) {
        report(id, error.what());
      }
    }
    return std::move(matches_);
  }

 private:
  std::unique_ptr<Disk::File> open(MatchId id) const {
    return workshop_.disk.open(replays_folder.path(id), Disk::Mode::read);
  }

  bool is_recent(double unix_s) const { return workshop_.clock.unix_s() - unix_s <= recent_s_; }

  // Only compression changes a recording after its result is written, which spares opening most.
  bool is_done_with(MatchId id, const Disk::Entry& entry) const {
    const auto result = results_.find(id);
    if (is_recent(entry.changed_unix_s)) return false;
    if (result != results_.end() && entry.changed_unix_s > result->second.changed_unix_s)
      return true;
    return is_compressed(*open(id));
  }

  void take_up(MatchId id, const Disk::Entry& entry) {
    const std::string path = replays_folder.path(id);
    const bool is_plain = !is_compressed(*open(id));
    const bool has_result = results_.contains(id);
    const std::optional<Survey> survey = survey_recording({open(id), path}, recent_s_);
    if (survey && !survey->damage.empty() && (has_result || !is_plain)) {
      throw DamagedRecording(survey->damage);
    }
    if (survey && survey->has_ended) {
      if (is_recent(survey->unix_s) || (is_plain && !has_result)) rebuild(id, *survey, is_plain);
    } else if (is_plain && !has_result) {  // With a result, it ended after its recording was lost.
      if (survey) rebuild(id, *survey, is_plain);
      if (!survey) {
        workshop_.log.write(
            LogLevel::debug, {.match_id = id},
            fmt::format("{} stops after {} bytes, before anything was sent", path, entry.size));
      }
    }
    if (is_plain && has_result) archive_.compress_later(id);
    if (problems_.contains(id)) {
      workshop_.alarm.attempt(id, "an old note is not deleted",
                              [&] { workshop_.disk.remove(problems_folder.path(id)); });
    }
  }

  // A match goes on from as late as its recording can be trusted: the last flush before any damage,
  // or the last checkpoint if the ticks after that come out otherwise.
  void rebuild(MatchId id, Survey survey, bool is_plain) {
    RecordingReader reader(open(id), replays_folder.path(id));
    const RecordingHeader& header = reader.header();
    if (header.match_id != id) {
      throw InputError(
          fmt::format("it is the recording of match {}, under another name", header.match_id));
    }
    const std::shared_ptr<const Catalog> catalog = content_.find(header.content.whole);
    Remains remains;
    try {
      remains = rebuild_match(reader, survey, catalog, recent_s_);
    } catch (const SimulationDiffers& error) {
      survey.tick = survey.checkpoint_tick;
      survey.size = survey.checkpoint_size;
      survey.damage = error.what();
      RecordingReader again(open(id), replays_folder.path(id));
      remains = rebuild_match(again, survey, catalog, recent_s_);
    }
    if (!survey.has_ended) {
      const bool is_set_back = !survey.damage.empty();
      if (is_set_back) {
        workshop_.log.write(
            LogLevel::warning, {.match_id = id},
            fmt::format("the match goes on from tick {}, and its recording is copied to {}: {}",
                        survey.tick, copy_path(id, survey.size), survey.damage));
      }
      remains.match.recorder =
          make_recorder(workshop_, archive_, content_, catalog, header, {survey.size, is_set_back});
    } else if (is_plain && !results_.contains(id)) {
      archive_.note_result(id, header.plan.key, remains.result);
      archive_.sync_later(id);
      archive_.finish_later(id, std::move(remains.result));
    }
    if (!survey.has_ended || is_recent(survey.unix_s)) matches_.push_back(std::move(remains.match));
  }

  // It is tried again at each start, since the cause may have been cured, but is news only once.
  void report(MatchId id, const std::string& cause) {
    const std::string path = replays_folder.path(id);
    workshop_.meter.count(Counter::recovery_failures, 1);
    if (problems_.contains(id)) {
      return workshop_.log.write(
          LogLevel::info, {.match_id = id},
          fmt::format("{} is still kept, as at an earlier start: {}", path, cause));
    }
    workshop_.log.write(
        LogLevel::error, {.match_id = id},
        fmt::format("the match cannot be rebuilt, and {} is kept as it is: {}", path, cause));
    workshop_.alarm.attempt(id, "this will be reported again at the next start", [&] {
      replace_with_line(workshop_.disk, problems_folder.path(id), cause);
    });
  }

  Workshop& workshop_;
  Archive& archive_;
  ContentStore& content_;
  double recent_s_;
  std::map<MatchId, Disk::Entry> results_;
  std::map<MatchId, Disk::Entry> problems_;
  std::vector<Rebuilt> matches_;
};

}  // namespace

std::vector<Rebuilt> recover_matches(Workshop& workshop, Archive& archive, ContentStore& content,
                                     double recent_s) {
  return Recovery(workshop, archive, content, recent_s).run();
}

}  // namespace broadside
