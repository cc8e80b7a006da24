#pragma once

#include <functional>
#include <memory>

#include "server/journal/journal.hpp"

namespace broadside {

// Keeps a match's flushes from going out until its recording has them, but never for long.
class JournalBarrier {
 public:
  // A disk that takes longer has the match go on without waiting, until it has caught up.
  static constexpr double timeout_s = 0.1;

  // An ending waits longer, even then: clients that have heard it never come back to learn of
  // another.
  static constexpr double ending_timeout_s = 5;

  // Without a recorder it only logs and sends the result. The plan must outlive it.
  JournalBarrier(MatchId match_id, const MatchPlan& plan, std::unique_ptr<Recorder> recorder,
                 const Environment& environment);

  void record_tick(std::span<const Command> commands, const Battle& battle);

  // Each returns whether the flush must wait. Then `wake` is run by the executor when it need not.
  bool flush(std::span<const EncodedEvent> events, const MatchState& match_state,
             const Battle& battle);
  bool save(std::span<const EncodedEvent> events, const MatchState& match_state,
            const Battle& battle);
  void wait(std::function<void()> wake);

  // For a match that stands still: see Recorder::retry.
  void retry(const MatchState& match_state, const Battle& battle);

  bool has_recorder() const { return recorder_ != nullptr; }

  // Call it when a flush goes out.
  void report_if_late();

  // The recording needs no more of this match.
  void release() { recorder_.reset(); }

 private:
  class Write;

  bool is_recording() const { return recorder_ && recorder_->is_recording(); }
  std::shared_ptr<Write> begin_write();
  void report_result(const MatchState& match_state, const Battle& battle) const;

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
