#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "server/battle/match.hpp"
#include "server/host/agenda.hpp"
#include "server/host/broadcast.hpp"
#include "server/host/chronicle.hpp"
#include "server/host/crews.hpp"
#include "server/host/door.hpp"
#include "server/host/tick_schedule.hpp"

namespace broadside {

// One match, and the people in it. It works in short turns, between which other matches have
// theirs.
class Room {
 public:
  // What all rooms share. It must outlive them.
  struct Context {
    HostLimits limits;
    std::shared_ptr<const Catalog> catalog;
    v1::Content content;
    Environment environment;
  };

  enum class Next {
    turn,  // At `next_turn_due`.
    mail,  // A stepped match has nothing to do until some comes.
    nothing,
  };

  Room(MatchId id, MatchPlan plan, const Context& context);

  // Any thread may call these.
  MatchId id() const { return id_; }
  const MatchPlan& plan() const { return plan_; }
  Door& door() { return door_; }
  double time_s() const;
  v1::MatchInfo info() const;

  // One thread at a time may call these.
  Next take_turn();
  Instant next_turn_due() const;

 private:
  bool is_stepped() const { return plan_.kind == MatchKind::stepped; }
  Next begin_step();
  Next finish_tick();

  bool open_mail();
  void open(const Letter& letter);
  void admit(const Guest& guest);
  void take_order(ClientId client_id, const v1::Order& order);
  void see_off(ClientId client_id);

  void step();
  void write_roster(std::uint32_t tick, const TickReport& report);
  bool write_chronicle();
  Next flush();
  Next send_some();
  v1::Joined joined(v1::Role role, SeatId seat_id) const;

  bool is_abandoned();
  Next end();
  void keep_pace();

  const MatchId id_;
  const MatchPlan plan_;
  const Context& context_;
  Door door_;
  TickSchedule schedule_;
  std::atomic<std::uint32_t> ticks_run_ = 0;

  Match match_;
  RoomState state_;

  Mail inbox_;
  Agenda agenda_;
  std::uint32_t steps_owed_ = 0;   // In a stepped match, for the order in hand.
  std::span<const Event> untold_;  // Of the last tick, and not yet in the chronicle.
  Chronicle chronicle_;
  Broadcast broadcast_;
  Crews crews_;
  std::optional<Instant> deserted_since_;
  Instant next_warning_;
};

}  // namespace broadside
