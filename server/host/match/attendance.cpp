#include "server/host/match/attendance.hpp"

#include <utility>

#include "server/battle/modes/mode.hpp"
#include "server/host/match/phase_control.hpp"

namespace broadside {
namespace {

// Before the start, a seat is kept this long for a player whose connection dropped.
constexpr double seat_kept_s = 15;

}  // namespace

void Attendance::update(Broadcast& broadcast) {
  const std::vector<bool> is_connected = broadcast.connected_seats(state_.seats.size());
  records_.resize(state_.seats.size());
  for (const Seat& seat : state_.seats) {
    SeatRecord& record = records_[seat.id - 1];
    const SeatRecord before = std::exchange(record, {seat.owner, seat.ship_id});
    if (!is_connected[seat.id - 1]) record.absent_since_s = before.absent_since_s.value_or(now_s());
    if (record != before && (seat.owner != no_identity || before.owner != no_identity)) {
      broadcast.tell_directors(status_of(seat), Broadcast::Directors::existing);
    }
  }
}

void Attendance::brief_new_directors(Broadcast& broadcast) const {
  if (!broadcast.has_new_director()) return;
  for (const Seat& seat : state_.seats) {
    if (seat.owner != no_identity)
      broadcast.tell_directors(status_of(seat), Broadcast::Directors::joining);
  }
}

void Attendance::reopen_seats(SeatTable& seats, CommandBuffer& command_buffer) const {
  if (!battle_.state().progress.is_before_start()) return;
  for (const Seat& seat : state_.seats) {
    if (seat.owner == no_identity || !records_[seat.id - 1].absent_since_s) continue;
    if (seats.has_left(seat.owner) || is_absent_for(seat.id, seat_kept_s)) {
      seats.reopen(seat.id, battle_.state(), command_buffer);
    }
  }
}

std::optional<Ending> Attendance::forfeit() const {
  if (plan_.bots || plan_.forfeit_s == 0 || state_.seats.empty() ||
      battle_.state().progress.phase != Phase::battle ||
      !find_mode(battle_.settings().mode)->has_forfeits) {
    return std::nullopt;
  }
  const double forfeit_s = at_most_half_time_s(plan_.forfeit_s, plan_);
  Teams afloat;
  Teams commanded;
  for (const Ship& ship : battle_.state().ships) {
    if (ship.sunk) continue;
    afloat = afloat | Teams::only(ship.team);
    const SeatId seat_id = state_.roster[ship.id - 1].seat_id;
    if (seat_id == no_seat || !is_absent_for(seat_id, forfeit_s))
      commanded = commanded | Teams::only(ship.team);
  }
  if (afloat == commanded) return std::nullopt;
  for (const Seat& seat : state_.seats) {
    if (commanded.has(seat.team) && !records_[seat.id - 1].absent_since_s)
      return Ending{Ending::Reason::forfeit, seat.team};
  }
  return std::nullopt;
}

bool Attendance::is_absent_for(SeatId seat_id, double span_s) const {
  const std::optional<double> since_s = records_.at(seat_id - 1).absent_since_s;
  return since_s && now_s() - *since_s >= span_s;
}

v1::ServerMessage Attendance::status_of(const Seat& seat) const {
  v1::ServerMessage message;
  v1::PlayerStatus& status = *message.mutable_player_status();
  status.set_seat_id(seat.id);
  status.set_team(seat.team);
  status.set_has_lost_seat(seat.owner == no_identity);
  if (status.has_lost_seat()) return message;
  const RosterLine& line = state_.roster[seat.ship_id - 1];
  status.set_ship_id(seat.ship_id);
  status.set_player_name(line.player_name);
  status.set_player_id(line.player_id);
  status.set_extra_json(seat.extra_json);
  status.set_is_connected(!records_[seat.id - 1].absent_since_s);
  return message;
}

}  // namespace broadside
