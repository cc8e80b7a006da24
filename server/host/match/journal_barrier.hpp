#pragma once

#include <functional>
#include <memory>

#include "server/journal/journal.hpp"

namespace broadside {

// Keeps a match's flushes from going out until its recording has them, but never for long.
class Scribe {
 public:
  // A disk that takes longer has the match go on without waiting, until it has caught up.
  static constexpr double patience_s = 0.1;

  // An ending waits longer, even then: clients that have heard it never come back to learn of
  // another.
  static constexpr double ending_patience_s = 5;

  // Without a recorder it only logs and sends the result. The plan must outlive it.
  Scribe(MatchId match_id, const MatchPlan& plan, std::unique_ptr<Recorder> recorder,
         const Environment& environment);

  void note_tick(std::span<const Command> commands, const Match& match);

  // Each returns whether the flush must wait. Then `wake` is run by the executor when it need not.
  bool flush(std::span<const Notice> news, const RoomState& room, const Match& match);
  bool save(std::span<const Notice> news, const RoomState& room, const Match& match);
  void wait(std::function<void()> wake);

  // For a match that stands still: see Recorder::retry.
  void retry(const RoomState& room, const Match& match);

  bool has_recorder() const { return recorder_ != nullptr; }

  // Call it when a flush goes out.
  void note_sending();

  // The recording needs no more of this match.
  void let_go() { recorder_.reset(); }

 private:
  class Write;

  bool is_recording() const { return recorder_ && recorder_->is_recording(); }
  std::shared_ptr<Write> begin_write();
  void report_result(const RoomState& room, const Match& match) const;

  const MatchId match_id_;
  const MatchPlan& plan_;
  std::unique_ptr<Recorder> recorder_;
  const Environment& environment_;
  const double began_unix_s_;
  std::shared_ptr<Write> write_;
  bool is_behind_ = false;
  bool has_ended_ = false;
  Instant next_warning_;
};

}  // namespace broadside
