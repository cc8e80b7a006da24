#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/base/encoded_event.hpp"
#include "server/base/environment.hpp"
#include "server/base/match_plan.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"
#include "server/journal/disk/disk.hpp"

namespace broadside {

class EndedKeys;
class Playback;
class ResultSender;

// Writes one match's recording. The match's owner thread calls it, and no call waits or throws.
// Destroying it leaves the recording as it is, with what it was given still on its way there.
class Recorder {
 public:
  // Called once, on any thread but never within the call that it was given to, when all so far has
  // been written or has failed to be.
  using Done = std::function<void()>;

  virtual ~Recorder() = default;

  // After each tick, with all of its commands, the refused included.
  virtual void record_tick(std::span<const Command> commands, const Battle& battle) = 0;

  // Before a flush goes out, with its events, and the state in which it leaves the room. A
  // recording is rebuilt up to its last whole flush. If the room has an ending, the recording is
  // finished, and is synced before `done`.
  virtual void flush(std::span<const EncodedEvent> events, const MatchState& match_state,
                     const Battle& battle, Done done) = 0;

  // For a match that stands still after a flush. If the recording lacks that flush, it tries again
  // with a checkpoint. Call it about once a second.
  virtual void retry(const MatchState& match_state, const Battle& battle) = 0;

  // Straight after a flush, for a match that is put aside unfinished. It adds a checkpoint, from
  // which even a server whose rules have changed can go on.
  virtual void save(const MatchState& match_state, const Battle& battle, Done done) = 0;

  // Whether the disk is taking what it is given. After a failure, it is again once it has taken a
  // checkpoint.
  virtual bool is_recording() const = 0;
};

// A match as its recording leaves it.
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
  std::vector<Flush> last_flushes;     // In order, up to the very last.
  std::unique_ptr<Recorder> recorder;  // None if the match has ended.
};

// What is deleted, oldest first. Only finished matches ever are.
struct Retention {
  std::optional<double> days;
  std::optional<double> gigabytes;
  bool keeps_finished = true;  // If not, a recording is deleted at its end, and no result is kept.
};

// A server's recordings, with the content that they need and the results of their matches. Any
// thread may call it. It must outlive its recorders, and its executors must stop before it goes.
class Journal {
 public:
  struct Dependencies {
    Disk& disk;
    Executor& writer;      // One thread, which only appends.
    Executor& background;  // Two threads, which sync, compress and delete.
    const Clock& clock;
    Log& log;
    Meter& meter;
    ResultSender* results = nullptr;  // It must have the same disk.
  };

  Journal(Dependencies dependencies, Retention retention);
  ~Journal();

  // Call it once, first. It rebuilds each unfinished match, and each that ended in the last
  // `recent_s`, with at least the flushes of its own last `recent_s`. One that cannot be rebuilt is
  // kept and reported. A match whose content is that of `catalog` shares it.
  std::vector<RecoveredMatch> recover(const std::shared_ptr<const Catalog>& catalog,
                                      double recent_s);

  // No match in the data directory has, or ever had, a higher id.
  MatchId last_match_id() const;

  // Does what is dear for a catalog, so that `begin` need not. Call it before a catalog's first
  // match.
  void prepare(const std::shared_ptr<const Catalog>& catalog);

  std::unique_ptr<Recorder> begin(MatchId id, const MatchPlan& plan,
                                  const std::shared_ptr<const Catalog>& catalog);

  Playback& playback();
  EndedKeys& ended_keys();

  // How many running matches have a last flush that their recording lacks.
  std::size_t unrecorded_matches() const;

  // How many ended matches have a result that waits for the disk.
  std::size_t unwritten_results() const;

  // Call it about once a second. It syncs recordings, restores those that were removed, and tries
  // again to write the results and the saved matches that the disk has refused.
  void run_maintenance();

  // Whether a match was put aside without its recording, or a result is still unwritten.
  bool is_incomplete() const;

  // Waits until all that it has been given is on the disk, and returns true; or until the disk has
  // done nothing for this long.
  bool wait_until_idle(double stall_s);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
