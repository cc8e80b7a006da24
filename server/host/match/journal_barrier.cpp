#include "server/host/match/journal_barrier.hpp"

#include <mutex>
#include <utility>

#include "server/journal/format/result_json.hpp"
#include "server/journal/write/result_sender.hpp"

namespace broadside {

// One pending write, shared by the match, the disk thread and a timer. It may outlive the match.
class JournalBarrier::Write {
 public:
  explicit Write(Executor& executor) : executor_(executor) {}

  void wait(std::function<void()> wake) {
    const std::scoped_lock lock(mutex_);
    wake_ = std::move(wake);
    if (is_done_) wake_up();
  }

  void finish() {
    const std::scoped_lock lock(mutex_);
    is_done_ = true;
    wake_up();
  }

  void give_up() {
    const std::scoped_lock lock(mutex_);
    wake_up();
  }

  bool is_done() const {
    const std::scoped_lock lock(mutex_);
    return is_done_;
  }

 private:
  void wake_up() {
    if (wake_) executor_.run_at(Instant{}, std::exchange(wake_, nullptr));
  }

  Executor& executor_;
  mutable std::mutex mutex_;
  bool is_done_ = false;
  std::function<void()> wake_;
};

JournalBarrier::JournalBarrier(MatchId match_id, const MatchPlan& plan,
                               std::unique_ptr<Recorder> recorder, const Environment& environment)
    : match_id_(match_id),
      plan_(plan),
      recorder_(std::move(recorder)),
      environment_(environment),
      began_unix_s_(environment.clock.unix_s()) {}

void JournalBarrier::record_tick(std::span<const Command> commands, const Battle& battle) {
  if (recorder_) recorder_->record_tick(commands, battle);
}

bool JournalBarrier::flush(std::span<const EncodedEvent> events, const MatchState& match_state,
                           const Battle& battle) {
  if (std::exchange(has_ended_, match_state.ending.has_value())) return false;
  if (has_ended_ && environment_.journal == nullptr) report_result(match_state, battle);
  if (!recorder_) return false;
  // While the recording is interrupted, no callback is queued, since callbacks would pile up behind
  // a stuck disk. An ending always waits, because the disk may have recovered.
  const bool is_awaited = has_ended_ || is_recording();
  Recorder::Done done;
  if (is_awaited) done = [write = begin_write()] { write->finish(); };
  recorder_->flush(events, match_state, battle, std::move(done));
  return has_ended_ || (is_awaited && !is_behind_ && is_recording());
}

void JournalBarrier::report_result(const MatchState& match_state, const Battle& battle) const {
  const std::string result = result_json(match_id_, plan_, began_unix_s_,
                                         environment_.clock.unix_s(), match_state, battle);
  log_result(environment_.log, match_id_, result);
  if (environment_.results == nullptr) return;
  environment_.results->add(match_id_, result);
  environment_.results->release(match_id_);
}

void JournalBarrier::retry(const MatchState& match_state, const Battle& battle) {
  if (recorder_) recorder_->retry(match_state, battle);
}

bool JournalBarrier::save(std::span<const EncodedEvent> events, const MatchState& match_state,
                          const Battle& battle) {
  const bool must_wait = flush(events, match_state, battle);
  if (recorder_) recorder_->save(match_state, battle, [] {});
  return must_wait;
}

std::shared_ptr<JournalBarrier::Write> JournalBarrier::begin_write() {
  is_behind_ = write_ && !write_->is_done();
  return write_ = std::make_shared<Write>(environment_.executor);
}

void JournalBarrier::wait(std::function<void()> wake) {
  // Once `wake` is registered, the match may run on another thread and be destroyed. So the members
  // are copied first.
  const Environment environment = environment_;
  const std::shared_ptr<Write> write = write_;
  const double wait_s = has_ended_ ? ending_timeout_s : timeout_s;
  write->wait(std::move(wake));
  // The deadline is rounded, so that one thread wakeup serves many matches.
  using Round = std::chrono::duration<std::int64_t, std::centi>;
  const auto limit = std::chrono::floor<Round>(environment.clock.now() + from_seconds(wait_s));
  environment.executor.run_at(limit, [write] { write->give_up(); });
}

void JournalBarrier::report_if_late() {
  constexpr std::chrono::seconds warning_interval{10};
  if (!is_recording() || !write_ || write_->is_done()) return;
  environment_.meter.count(Counter::journal_stalls, 1);
  const Instant now = environment_.clock.now();
  if (now < next_warning_) return;
  next_warning_ = now + warning_interval;
  environment_.log.write(LogLevel::warning, {match_id_},
                         "the disk is too slow, so the match is running ahead of its recording");
}

}  // namespace broadside
