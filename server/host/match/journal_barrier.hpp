#pragma once

#include <functional>
#include <memory>

#include "server/journal/journal.hpp"

namespace broadside {

// Holds back each flush until it is recorded, or until a timeout.
class JournalBarrier {
 public:
  // If the disk takes longer, the match stops waiting for it until it catches up.
  static constexpr double timeout_s = 0.1;

  // An ending always waits, and for longer. Clients that have seen it do not resume, so they would
  // never learn of a different ending after a crash.
  static constexpr double ending_timeout_s = 5;

  // Without a recorder, it only logs and sends the result. The plan must outlive the barrier.
  JournalBarrier(MatchId match_id, const MatchPlan& plan, std::unique_ptr<Recorder> recorder,
                 const Environment& environment);

  void record_tick(std::span<const Command> commands, const Battle& battle);

  // `flush` and `save` return whether the flush must wait. If so, call `wait`. The executor runs
  // `wake` when the write finishes or times out.
  bool flush(std::span<const EncodedEvent> events, const MatchState& match_state,
             const Battle& battle);
  bool save(std::span<const EncodedEvent> events, const MatchState& match_state,
            const Battle& battle);
  void wait(std::function<void()> wake);

  // Call this while the match runs no ticks. See Recorder::retry.
  void retry(const MatchState& match_state, const Battle& battle);

  bool has_recorder() const { return recorder_ != nullptr; }

  // Call this when a flush is sent.
  void report_if_late();

  // Call this when there is nothing more to record.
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
