#include "server/journal/journal.hpp"

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/wire_messages.hpp"
#include "server/journal/read/playback.hpp"
#include "server/journal/read/recovery.hpp"
#include "server/journal/write/match_recorder.hpp"
#include "server/journal/write/result_sender.hpp"

namespace broadside {

struct Journal::Parts {
  Parts(const Surroundings& surroundings, Retention retention)
      : workshop(surroundings),
        archive(workshop, retention),
        content(workshop),
        playback(workshop, content, retention.keeps_finished),
        keeps_finished(retention.keeps_finished) {}

  Workshop workshop;
  Archive archive;
  ContentStore content;
  Playback playback;
  const bool keeps_finished;
  std::atomic<bool> is_check_due = false;
};

Journal::Journal(Surroundings surroundings, Retention retention)
    : parts_(std::make_unique<Parts>(surroundings, retention)) {}

Journal::~Journal() = default;

std::vector<Rebuilt> Journal::recover(const std::shared_ptr<const Catalog>& catalog,
                                      double recent_s) {
  Workshop& workshop = parts_->workshop;
  workshop.alarm.attempt(0, "half-written files are not deleted",
                         [&] { remove_drafts(workshop.disk); });
  parts_->archive.load();
  std::vector<MatchId> unsent;
  if (workshop.results != nullptr) {
    workshop.alarm.attempt(0, "stored results are not sent",
                           [&] { unsent = workshop.results->load(); });
  }
  prepare(catalog);
  std::vector<Rebuilt> matches =
      recover_matches(workshop, parts_->archive, parts_->content, recent_s);
  for (const Rebuilt& match : matches) {
    if (!match.recorder) continue;
    workshop.meter.count(Counter::matches_recovered, 1);
    workshop.log.write(LogLevel::info, {.match_id = match.id}, "rebuilt from its recording");
  }
  // After the chores that finish matches, so that no result is stored again once it has been sent.
  workshop.chores.post([&workshop, unsent] {
    for (const MatchId id : unsent) workshop.results->release(id);
  });
  if (!parts_->keeps_finished) {
    workshop.alarm.attempt(0, "old content is not deleted", [&] {
      // A recording that was not rebuilt may need content that is not in use.
      std::map<MatchId, Disk::Entry> others = replays_folder.list(workshop.disk);
      for (const Rebuilt& match : matches) others.erase(match.id);
      if (others.empty()) parts_->content.remove_unused();
    });
  }
  parts_->archive.thin_later();
  return matches;
}

MatchId Journal::last_match_id() const { return parts_->archive.last_id(); }

void Journal::prepare(const std::shared_ptr<const Catalog>& catalog) {
  parts_->content.prepare(catalog);
}

std::unique_ptr<Recorder> Journal::begin(MatchId id, const MatchPlan& plan,
                                         const std::shared_ptr<const Catalog>& catalog) {
  parts_->archive.note_id(id);
  ContentStore::Label label = parts_->content.label(catalog);
  return make_recorder(parts_->workshop, parts_->archive, parts_->content, catalog,
                       {this_server_version(), id, parts_->workshop.clock.unix_s(), plan,
                        name_rules(plan.battle.rules), std::move(label.hashes),
                        std::move(label.wire_content), encode_settings(plan, *catalog)});
}

Playback& Journal::playback() { return parts_->playback; }

EndedKeys& Journal::ended_keys() { return parts_->archive.ended_keys(); }

std::size_t Journal::unrecorded_matches() const { return parts_->workshop.unrecorded_matches; }

std::size_t Journal::unwritten_results() const { return parts_->archive.unwritten_results(); }

void Journal::tend() {
  parts_->archive.retry_later();
  if (parts_->is_check_due.exchange(true)) return;
  parts_->workshop.writer.post([&parts = *parts_] {
    parts.is_check_due = false;
    std::erase_if(parts.workshop.tapes, [](const auto& tape) { return tape.expired(); });
    for (const std::weak_ptr<Tape>& watched : parts.workshop.tapes) {
      if (const std::shared_ptr<Tape> tape = watched.lock()) tape->check();
    }
  });
}

bool Journal::is_incomplete() const { return parts_->archive.is_incomplete(); }

// Each lane gives work only to those after it.
bool Journal::wait_until_idle(double stall_s) {
  Workshop& workshop = parts_->workshop;
  for (Lane* const lane : {&workshop.writer, &workshop.syncer, &workshop.chores}) {
    for (std::uint64_t before = workshop.progress;
         !lane->wait_until_idle(std::chrono::steady_clock::now() + from_seconds(stall_s));) {
      const std::uint64_t after = workshop.progress;
      if (std::exchange(before, after) == after) return false;
    }
  }
  return true;
}

}  // namespace broadside
