#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/battle/match.hpp"
#include "server/host/broadcast.hpp"
#include "server/host/door.hpp"
#include "server/host/tick_schedule.hpp"

namespace broadside {

// One match, and the people in it.
class Room {
 public:
  Room(MatchId id, const HostSettings& settings, std::shared_ptr<const Catalog> catalog,
       Environment environment);

  // Any thread may call these.
  MatchId id() const { return id_; }
  Door& door() { return door_; }
  double time_s() const { return schedule_.match_time_s(environment_.clock.now()); }

  // One thread at a time may call these. `tick` returns false once the match has ended.
  Instant next_tick_due() const { return schedule_.due(match_.state().tick); }
  bool tick();

 private:
  // Whom a command's receipt is for.
  struct Request {
    Ticket from;
    std::optional<std::uint32_t> order_id;  // A spawn has none.
  };

  void open(Mail mail);
  void admit(Mail::Arrival arrival);
  void take_order(Ticket from, const v1::Order& order);
  void step();
  void settle(const Request& request, const Receipt& receipt, std::uint32_t tick);
  void greet(Ticket ticket);
  void refuse(ClientId client_id, std::uint32_t order_id, v1::Refusal refusal);

  std::optional<v1::MatchEnded> ending() const;
  bool try_to_end(const v1::MatchEnded& ending);
  void flush();
  std::vector<v1::Event> recap() const;
  void keep_pace();

  const MatchId id_;
  const HostSettings settings_;
  const Environment environment_;
  Door door_;
  TickSchedule schedule_;

  Match match_;
  std::vector<Seat> seats_;  // In order of id.
  Broadcast broadcast_;

  std::vector<Command> commands_;
  std::vector<Request> requests_;  // One for each command.
  std::vector<v1::Event> news_;    // Since the last flush.
  std::vector<v1::Event> record_;  // What every newcomer is told: who joined, and how it ended.
  std::uint32_t ticks_deserted_ = 0;
  Instant next_warning_;
};

}  // namespace broadside
