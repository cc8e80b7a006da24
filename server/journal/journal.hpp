#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/base/encoded_event.hpp"
#include "server/base/environment.hpp"
#include "server/base/match_plan.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"
#include "server/journal/disk/disk.hpp"
#include "server/journal/write/recorder.hpp"

namespace broadside {

class EndedKeys;
class Playback;
class ResultSender;

// A match that was rebuilt from its recording.
struct RecoveredMatch {
  struct Flush {
    double time_s = 0;  // Match time.
    std::vector<EncodedEvent> events;
  };

  MatchId id = 0;
  MatchPlan plan;
  std::shared_ptr<const Catalog> catalog;
  BattleState battle;
  MatchState match_state;
  std::vector<Flush> last_flushes;     // The most recent ones, oldest first.
  std::unique_ptr<Recorder> recorder;  // Null if the match has ended.
};

// Limits on stored matches. Only finished matches are deleted, oldest first.
struct Retention {
  std::optional<double> days;
  std::optional<double> gigabytes;
  bool keeps_finished = true;  // If false, an ended match leaves no recording or result.
};

// Manages a server's recordings, their content and their results. Any thread may call it. It must
// outlive its recorders, and its executors must stop before it is destroyed.
class Journal {
 public:
  struct Dependencies {
    Disk& disk;
    Executor& writer;      // One thread, which only appends.
    Executor& background;  // Two threads, which sync, compress and delete.
    const Clock& clock;
    Log& log;
    Meter& meter;
    ResultSender* results = nullptr;  // It must use the same disk.
  };

  Journal(Dependencies dependencies, Retention retention);
  ~Journal();

  // Call it once, before anything else. It rebuilds each unfinished match, and each that ended in
  // the last `recent_s`, with at least the flushes of the match's last `recent_s`. A recording that
  // cannot be rebuilt is kept and reported. Matches with the content of `catalog` share it.
  std::vector<RecoveredMatch> recover(const std::shared_ptr<const Catalog>& catalog,
                                      double recent_s);

  // No match in the data directory has, or ever had, a higher id.
  MatchId last_match_id() const;

  // Hashes and stores a catalog, so that `begin` need not. Call it before the catalog's first
  // match.
  void prepare(const std::shared_ptr<const Catalog>& catalog);

  std::unique_ptr<Recorder> begin(MatchId id, const MatchPlan& plan,
                                  const std::shared_ptr<const Catalog>& catalog);

  // See read/results.hpp.
  std::vector<std::string> latest_results(std::size_t count, std::optional<MatchId> before = {});
  std::optional<std::string> find_result(MatchId id);

  Playback& playback();
  EndedKeys& ended_keys();

  // How many running matches have a last flush that their recording lacks.
  std::size_t unrecorded_matches() const;

  // How many ended matches have a result that waits for the disk.
  std::size_t unwritten_results() const;

  // Call it about once a second. It syncs recordings, restores those that were removed, and tries
  // again to write the results and the saved matches that the disk has refused. Once a minute it
  // applies the retention, and notices files that others have added or removed.
  void run_maintenance();

  // Whether the save of a match, or a result, has not reached the disk.
  bool is_incomplete() const;

  // Waits until all queued work is on the disk, and returns true. Returns false if the disk makes
  // no progress for `stall_s`.
  bool wait_until_idle(double stall_s);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
