#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <utility>

#include "server/host/config_snapshot.hpp"
#include "server/host/match/bot_runner.hpp"
#include "server/host/match/inbox_dispatcher.hpp"
#include "server/host/match/journal_barrier.hpp"
#include "server/host/match/tick_pacer.hpp"
#include "server/host/match/workload.hpp"
#include "server/host/replication/event_buffer.hpp"
#include "server/host/replication/resume_buffer.hpp"
#include "server/journal/write/ended_keys.hpp"

namespace broadside {

// How near a server is to stopping.
enum class Stage { serving, draining, saving };

// One match, and the people in it. It works in short turns, between which other matches have
// theirs. After its end it stays a while, for clients that have missed that.
class Room : public std::enable_shared_from_this<Room> {
 public:
  // What all rooms share. It must outlive them.
  struct Context {
    Environment environment;
    std::atomic<Stage> stage = Stage::serving;
    std::atomic<std::uint64_t> matches_ended = 0;
    std::atomic<std::size_t> matches_ending = 0;
    const std::unique_ptr<EndedKeys> own_keys = std::make_unique<EndedKeys>();  // With no journal.
    EndedKeys& ended_keys =
        environment.journal != nullptr ? environment.journal->ended_keys() : *own_keys;
  };

  enum class Next {
    turn,  // At `next_turn_due`.
    mail,  // It has nothing to do until some comes, or someone knocks.
    disk,  // See `wait_for_disk`.
    nothing,
  };

  // A new match is one with nothing to rebuild but its id, plan and recorder.
  Room(Rebuilt match, std::shared_ptr<Stock> stock, const HostLimits& limits, Context& context);

  // Any thread may call these.
  MatchId id() const { return id_; }
  const MatchPlan& plan() const { return plan_; }
  const std::shared_ptr<Stock>& stock() const { return stock_; }
  Door& door() { return door_; }
  double time_s() const;
  std::size_t shells() const { return shells_; }
  bool has_stood_still() const { return pace_.has_stood_still(); }
  const Workload& workload() const { return workload_; }
  v1::MatchInfo info() const;

  // One thread at a time may call these.
  Next take_turn();
  Instant next_turn_due() const;
  bool waits_for_the_first_time() { return !std::exchange(has_waited_, true); }
  void wait_for_disk(std::function<void()> wake) { scribe_.wait(std::move(wake)); }

 private:
  bool is_stepped() const { return plan_.kind == MatchKind::stepped; }
  Instant now() const { return context_.environment.clock.now(); }

  Next work();
  Next begin_step();
  bool open_mail();
  void step();
  void write_roster(std::uint32_t tick, const TickReport& report);
  bool write_chronicle();
  Next finish_tick();

  Next flush();
  Next send_some();
  v1::Joined joined(const Member& member) const;

  bool is_abandoned();
  bool must_be_saved() const;
  Next end();
  Next save();
  Next linger();

  const MatchId id_;
  const MatchPlan plan_;
  const std::shared_ptr<Stock> stock_;
  const double linger_s_;
  Context& context_;

  Match match_;
  RoomState state_;

  Door door_;
  Pace pace_;
  Workload workload_;
  std::atomic<std::uint32_t> ticks_run_;
  std::atomic<std::size_t> shells_ = 0;

  Mail inbox_;
  Agenda agenda_;
  std::uint32_t steps_owed_ = 0;  // In a stepped match, for the order in hand.
  Chronicle chronicle_;
  Backlog backlog_;
  Scribe scribe_;
  bool awaits_disk_ = false;
  Broadcast broadcast_;
  Crews crews_;
  const Reception reception_{id_, plan_, match_, state_, agenda_, broadcast_, context_.environment};

  std::optional<Instant> deserted_since_;
  std::optional<Instant> ended_at_;
  bool is_ending_ = false;  // It is counted in `Context::matches_ending`.
  bool is_saved_ = false;
  bool has_waited_ = false;
};

}  // namespace broadside
