#include "server/journal/journal.hpp"

#include "server/journal/files.hpp"
#include "server/journal/match_recorder.hpp"
#include "server/journal/playback.hpp"
#include "server/journal/recovery.hpp"
#include "server/journal/wire_parts.hpp"

namespace broadside {

struct Journal::Parts {
  Parts(const Surroundings& surroundings, Retention retention)
      : workshop(surroundings),
        archive(workshop, retention),
        content(workshop),
        playback(workshop, content) {}

  Workshop workshop;
  Archive archive;
  ContentStore content;
  Playback playback;
};

Journal::Journal(Surroundings surroundings, Retention retention)
    : parts_(std::make_unique<Parts>(surroundings, retention)) {}

Journal::~Journal() = default;

std::vector<Rebuilt> Journal::recover(const std::shared_ptr<const Catalog>& catalog,
                                      double recent_s) {
  Workshop& workshop = parts_->workshop;
  workshop.alarm.attempt(0, "half-written files are not deleted",
                         [&] { remove_drafts(workshop.disk); });
  parts_->archive.read_ids();
  prepare(catalog);
  std::vector<Rebuilt> matches =
      recover_matches(workshop, parts_->archive, parts_->content, recent_s);
  for (const Rebuilt& match : matches) {
    if (!match.recorder) continue;
    workshop.meter.count(Counter::matches_recovered, 1);
    workshop.log.write(LogLevel::info, {.match_id = match.id}, "rebuilt from its recording");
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
  return make_recorder(parts_->workshop, parts_->archive,
                       {this_server_version(), id, parts_->workshop.clock.unix_s(), plan,
                        name_rules(plan.battle.rules), std::move(label.hashes),
                        std::move(label.wire_content), encode_settings(plan, *catalog)},
                       0);
}

Playback& Journal::playback() { return parts_->playback; }

std::size_t Journal::unrecorded_matches() const { return parts_->workshop.unrecorded_matches; }

void Journal::retry_results() { parts_->archive.retry_results_later(); }

bool Journal::is_incomplete() const {
  return parts_->workshop.unsaved_matches > 0 || parts_->archive.unwritten_results() > 0;
}

// The writer gives work to the chores, but never they to it.
bool Journal::wait_until_idle(double timeout_s) {
  const Instant deadline = std::chrono::steady_clock::now() + from_seconds(timeout_s);
  return parts_->workshop.writer.wait_until_idle(deadline) &&
         parts_->workshop.chores.wait_until_idle(deadline);
}

}  // namespace broadside
