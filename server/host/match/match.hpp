#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <utility>

#include "server/host/config_snapshot.hpp"
#include "server/host/match/attendance.hpp"
#include "server/host/match/bot_runner.hpp"
#include "server/host/match/inbox_dispatcher.hpp"
#include "server/host/match/journal_barrier.hpp"
#include "server/host/match/tick_pacer.hpp"
#include "server/host/match/workload.hpp"
#include "server/host/replication/event_buffer.hpp"
#include "server/host/replication/resume_buffer.hpp"
#include "server/journal/write/ended_keys.hpp"

namespace broadside {

// How far the server's shutdown has progressed.
enum class ServerPhase { serving, draining, saving };

// One match and its clients. It works in short turns, so that many matches can share a thread.
class Match {
 public:
  // The state that all matches share. It must outlive them.
  struct Context {
    Environment environment;
    std::atomic<ServerPhase> phase = ServerPhase::serving;
    std::atomic<std::uint64_t> matches_ended = 0;
    // Used only if there is no journal.
    const std::unique_ptr<EndedKeys> own_keys = std::make_unique<EndedKeys>();
    EndedKeys& ended_keys =
        environment.journal != nullptr ? environment.journal->ended_keys() : *own_keys;
  };

  enum class Next {
    turn,     // Take another turn at `next_turn_due`.
    inbox,    // Wait for a message or a notification from the inbox.
    disk,     // Call `wait_for_disk`.
    nothing,  // Drop the match.
  };

  // For a new match, `recovered` holds only the id, the plan and the recorder.
  Match(RecoveredMatch recovered, std::shared_ptr<ContentSet> content_set, const HostLimits& limits,
        Context& context);

  // These are thread-safe.
  MatchId id() const { return id_; }
  const MatchPlan& plan() const { return plan_; }
  const std::shared_ptr<ContentSet>& content_set() const { return content_set_; }
  MatchPhase phase() const { return phase_; }
  bool has_ended() const { return broadside::has_ended(phase_); }
  const SeatTable& seats() const { return seats_; }
  Inbox& inbox() { return inbox_; }
  double time_s() const;
  std::size_t shells() const { return shells_; }
  bool is_stalled() const { return pacer_.is_stalled(); }
  const Workload& workload() const { return workload_; }
  v1::MatchInfo info() const;

  // Only one thread at a time may call these.
  Next take_turn();
  Instant next_turn_due() const;
  void wait_for_disk(std::function<void()> wake) { journal_barrier_.wait(std::move(wake)); }

 private:
  // The unfinished part of the current tick or flush, with which the next turn continues.
  enum class Stage { idle, encoding, recording, sending };

  bool is_stepped() const { return plan_.kind == MatchKind::stepped; }
  Instant now() const { return context_.environment.clock.now(); }

  Next work();
  Next run_tick();
  Next begin_step();
  bool dispatch_messages();
  void step();
  void write_roster(std::uint32_t tick, const TickReport& report);
  void control_phases();
  Next encode_events();
  Next finish_tick();

  Next flush();
  Next send_some();
  Next finish_flush();
  void record_order_latencies();
  v1::Joined joined(const Participant& participant) const;

  bool is_abandoned();
  bool must_be_saved() const;
  Next end();
  Next save();
  Next linger();

  const MatchId id_;
  const MatchPlan plan_;
  const std::shared_ptr<ContentSet> content_set_;
  const double linger_s_;
  Context& context_;

  Battle battle_;
  MatchState state_;

  std::atomic<MatchPhase> phase_;
  Stage stage_ = Stage::idle;
  SeatTable seats_;
  Inbox inbox_;
  TickPacer pacer_;
  Workload workload_;
  std::atomic<std::uint32_t> ticks_run_;
  std::atomic<std::size_t> shells_ = 0;
  std::atomic<Phase> battle_phase_ = Phase::battle;

  InboxMessages pending_messages_;
  std::vector<Instant> order_arrivals_;  // Of the players' orders since the last flush.
  CommandBuffer command_buffer_;
  std::uint32_t steps_left_ = 0;  // The ticks left of a stepped match's current order.
  EventBuffer event_buffer_;
  ResumeBuffer resume_buffer_;
  JournalBarrier journal_barrier_;
  Broadcast broadcast_;
  BotRunner bot_runner_;
  Attendance attendance_{plan_, state_, battle_};
  const InboxDispatcher dispatcher_{id_,           plan_,      battle_,
                                    state_,        seats_,     command_buffer_,
                                    event_buffer_, broadcast_, context_.environment};

  std::optional<Instant> empty_since_;
  Instant ended_at_;
};

}  // namespace broadside
