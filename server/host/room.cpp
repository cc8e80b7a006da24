#include "server/host/room.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "armor_meshes/import/text.hpp"
#include "ballistics/check.hpp"
#include "proto/framing.hpp"
#include "server/battle/saved_state.hpp"
#include "server/host/ending.hpp"
#include "server/host/orders.hpp"
#include "server/host/plan.hpp"
#include "server/host/replies.hpp"
#include "server/host/seating.hpp"

namespace broadside {
namespace {

// An overloaded server loses time in every match, several times a second.
constexpr double warning_interval_s = 10;

// Telling of a launch means flying the shell to its end for the knots, and a director can fire tens
// of thousands in a tick. This many take a few milliseconds.
constexpr std::size_t events_per_turn = 256;

// The same for taking directives from the mail: about one full frame.
constexpr int directives_per_turn = 4000;

void turn_away(const Letter& letter) {
  const auto send = [&](const v1::ServerMessage& message) {
    letter.link->send(to_frame(message), {});
  };
  if (const auto* const order = std::get_if<v1::Order>(&letter.content)) {
    send(order_refused(order->order_id(), refusal_without_match(*order)));
  } else if (std::holds_alternative<Guest>(letter.content)) {
    send(join_refused(v1::REFUSAL_NO_SUCH_MATCH));
  } else if (std::holds_alternative<v1::Note>(letter.content)) {
    send(note_refused(v1::REFUSAL_NO_SUCH_MATCH));
  }
}

std::string place_of(const Member& member) {
  if (member.role == v1::ROLE_PLAYER) return fmt::format("in seat {}", member.seat_id);
  return member.role == v1::ROLE_DIRECTOR ? "as a director" : "as a spectator";
}

}  // namespace

Room::Room(MatchId id, MatchPlan plan, const Context& context)
    : id_(id),
      plan_(std::move(plan)),
      context_(context),
      door_(plan_, context.limits),
      schedule_(plan_, id, context.environment.clock.now()),
      match_(plan_.battle, context.catalog),
      broadcast_(context.limits),
      crews_(context.content) {}

double Room::time_s() const {
  return is_stepped() ? plan_.battle.time_s(ticks_run_)
                      : schedule_.match_time_s(context_.environment.clock.now());
}

v1::MatchInfo Room::info() const {
  v1::MatchInfo info;
  info.set_match_id(id_);
  info.set_name(plan_.name);
  if (plan_.battle.map) info.set_map_name(context_.catalog->maps[*plan_.battle.map].name);
  info.set_rules(std::string(plan_.battle.rules.ruleset->name));
  info.set_seats(plan_.seats);
  info.set_time_s(time_s());
  info.set_duration_s(plan_.duration_s);
  info.set_allows_spectators(plan_.allows_spectators);
  door_.write_attendance(info);
  return info;
}

// A match that is behind waits its turn after those that are due already.
Instant Room::next_turn_due() const {
  const Instant now = context_.environment.clock.now();
  const bool has_work = is_stepped() || !untold_.empty() || broadcast_.is_sending();
  return has_work ? now : std::max(now, schedule_.due(match_.state().tick));
}

Room::Next Room::take_turn() {
  if (broadcast_.is_sending()) return send_some();
  if (untold_.empty()) {
    if (is_stepped() && steps_owed_ == 0) return begin_step();
    if (!is_stepped() && !open_mail()) return Next::turn;
    step();
  }
  return write_chronicle() ? finish_tick() : Next::turn;
}

// One letter at a time, so that what an order does never depends on when the next one came.
Room::Next Room::begin_step() {
  if (inbox_.empty()) inbox_ = door_.collect();
  if (inbox_.empty()) {
    if (!is_abandoned()) return Next::mail;
    state_.ending = Ending{Ending::Reason::abandoned};
    return end();
  }
  open(inbox_.front());
  inbox_.pop_front();
  return steps_owed_ == 0 ? flush() : Next::turn;
}

Room::Next Room::finish_tick() {
  if (!state_.ending) state_.ending = judge(plan_, match_);
  if (is_abandoned() && !state_.ending) state_.ending = Ending{Ending::Reason::abandoned};
  if (state_.ending) return end();
  if (is_stepped()) return --steps_owed_ == 0 ? flush() : Next::turn;
  keep_pace();
  return schedule_.flushes_after(match_.state().tick - 1) ? flush() : Next::turn;
}

// Returns whether it has opened all that had come when the tick fell due.
bool Room::open_mail() {
  if (inbox_.empty()) inbox_ = door_.collect();
  for (int directives = 0; !inbox_.empty(); inbox_.pop_front()) {
    if (directives >= directives_per_turn) return false;
    open(inbox_.front());
    if (const auto* const order = std::get_if<v1::Order>(&inbox_.front().content)) {
      directives += order->direct().directives_size();
    }
  }
  // Bots wait for someone to play against, or to watch them.
  if (plan_.bots && !broadcast_.is_empty()) seat_bots(plan_, state_.seats, agenda_);
  return true;
}

void Room::open(const Letter& letter) {
  if (const auto* const guest = std::get_if<Guest>(&letter.content)) {
    admit(*guest);
  } else if (const auto* const order = std::get_if<v1::Order>(&letter.content)) {
    take_order(letter.client_id, *order);
  } else if (const auto* const note = std::get_if<v1::Note>(&letter.content)) {
    if (broadcast_.pass_on(broadcast_.at(letter.client_id), *note)) return;
    broadcast_.reply(letter.client_id, note_refused(v1::REFUSAL_NO_RECIPIENT));
  } else {
    see_off(letter.client_id);
  }
}

void Room::admit(const Guest& guest) {
  Member member{.link = guest.link, .role = guest.role};
  if (guest.role == v1::ROLE_PLAYER) {
    Seat& seat = seat_player({guest.client_id, guest.name, guest.team, guest.ship_class}, plan_,
                             match_.state(), state_.seats, agenda_);
    seat.is_manned = true;
    member.seat_id = seat.id;
    member.audience = {seat.team};
  }
  if (guest.role != v1::ROLE_SPECTATOR) deserted_since_.reset();
  context_.environment.log.write(
      LogLevel::info, {id_, guest.client_id},
      fmt::format("{} joined {}", in_quotes(guest.name), place_of(member)));
  broadcast_.add(guest.client_id, std::move(member));
}

void Room::take_order(ClientId client_id, const v1::Order& order) {
  Member& member = broadcast_.at(client_id);
  Seat* const seat = member.seat_id != no_seat ? &state_.seats[member.seat_id - 1] : nullptr;
  std::uint32_t& last_id = seat != nullptr ? seat->last_order_id : member.last_order_id;
  if (order.order_id() <= last_id) {
    return broadcast_.reply(client_id, order_refused(order.order_id(), v1::REFUSAL_STALE_ID));
  }
  last_id = order.order_id();

  Agenda::Promise promise{client_id, order.order_id(), seat == nullptr};
  if (seat != nullptr) {
    promise.items = {broadside::take_order(order, *seat, match_, agenda_)};
  } else {
    promise.items = take_batch(order.direct(), plan_, match_, agenda_, state_.ending);
    if (is_stepped()) steps_owed_ = std::max(order.direct().step_ticks(), 1U);
  }
  agenda_.promise(std::move(promise));
}

void Room::see_off(ClientId client_id) {
  const SeatId seat_id = broadcast_.at(client_id).seat_id;
  if (seat_id != no_seat) state_.seats[seat_id - 1].is_manned = false;
  broadcast_.remove(client_id);
}

void Room::step() {
  const std::uint32_t tick = match_.state().tick;
  const TickReport& report = match_.step(agenda_.commands());
  ticks_run_ = match_.state().tick;
  write_roster(tick, report);
  for (const Agenda::Promise& promise : agenda_.promises()) {
    v1::ServerMessage message;
    *message.mutable_order_result() = promise.result(tick, report.receipts);
    broadcast_.reply(promise.client_id, message);
  }
  agenda_ = {};
  untold_ = report.events;
}

// Before any of the tick's own events, which may name these ships.
void Room::write_roster(std::uint32_t tick, const TickReport& report) {
  for (const Agenda::Enlistment& enlistment : agenda_.enlistments()) {
    const Receipt& receipt = report.receipts[enlistment.command];
    const SeatId seat_id = enlistment.line.seat_id;
    BROADSIDE_CHECK(!receipt.refusal || seat_id == no_seat);
    if (receipt.refusal) continue;
    if (seat_id != no_seat) state_.seats[seat_id - 1].ship_id = receipt.id;
    RosterLine& line = state_.roster.emplace_back(enlistment.line);
    line.joined_tick = tick;
    chronicle_.add_joining(receipt.id, line, match_);
  }
  for (const Event& event : report.events) {
    if (const auto* const removed = std::get_if<ShipRemoved>(&event.what)) {
      state_.roster[removed->ship_id - 1].removed_tick = tick;
    } else if (const auto* const fired = std::get_if<ShellFired>(&event.what)) {
      if (fired->ship_id != no_ship) state_.roster[fired->ship_id - 1].has_fired = true;
    }
  }
}

// Returns whether it has caught up with the battle.
bool Room::write_chronicle() {
  const std::size_t count = std::min(untold_.size(), events_per_turn);
  for (const Event& event : untold_.first(count)) chronicle_.add(event, match_);
  untold_ = untold_.subspan(count);
  return untold_.empty();
}

Room::Next Room::flush() {
  if (plan_.bots) door_.write_off(seats_lost(state_.seats, match_.state()));
  std::optional<std::vector<Notice>> past;
  const auto recap = [&]() -> std::span<const Notice> {
    if (!past) past = chronicle_.recap(state_, match_);
    return *past;
  };
  const auto greet = [&](const Member& member) { return joined(member.role, member.seat_id); };
  broadcast_.flush(match_, chronicle_.news(), {greet, recap}, state_.next_event_numbers);

  // A captain draws its temper from the match's id. The seed stands in, so that it decides all.
  const auto brief = [&](const Seat& seat) {
    v1::Joined post = joined(v1::ROLE_PLAYER, seat.id);
    post.set_match_id(static_cast<MatchId>(plan_.battle.seed));
    return post;
  };
  if (plan_.bots) crews_.command(state_.seats, match_, chronicle_.news(), {brief, recap}, agenda_);
  chronicle_.forget_news();
  return send_some();
}

Room::Next Room::send_some() {
  broadcast_.send_some();
  if (broadcast_.is_sending() || !state_.ending) return Next::turn;
  for (const Letter& letter : inbox_) turn_away(letter);
  return Next::nothing;
}

v1::Joined Room::joined(v1::Role role, SeatId seat_id) const {
  v1::Joined out;
  out.set_match_id(id_);
  out.set_role(role);
  *out.mutable_settings() = to_wire(plan_, match_.catalog());
  if (seat_id != no_seat) {
    const Seat& seat = state_.seats[seat_id - 1];
    out.set_seat_id(seat.id);
    out.set_team(seat.team);
    out.set_ship_id(seat.ship_id);
  }
  return out;
}

// A match with a clock of its own goes by that, so that its end does not depend on the machine.
bool Room::is_abandoned() {
  if (broadcast_.has_player_or_director()) return false;
  const Instant now = is_stepped() ? context_.environment.clock.now()
                                   : Instant(from_seconds(plan_.battle.time_s(ticks_run_)));
  if (!deserted_since_) deserted_since_ = now;
  return to_seconds(now - *deserted_since_) >= plan_.abandoned_after_s;
}

Room::Next Room::end() {
  for (Letter& letter : door_.close()) inbox_.push_back(std::move(letter));
  chronicle_.add_ending(*state_.ending, match_);
  const MatchState& battle = match_.state();
  context_.environment.log.write(
      LogLevel::info, {id_},
      fmt::format("ended after {} ticks, {}; state hash {:016x}", battle.tick,
                  describe(*state_.ending), hash_state(battle)));
  return flush();
}

void Room::keep_pace() {
  const Instant now = context_.environment.clock.now();
  const double lost_s = schedule_.give_up_lost_time(match_.state().tick, now);
  if (lost_s == 0 || now < next_warning_) return;
  next_warning_ = now + from_seconds(warning_interval_s);
  context_.environment.log.write(
      LogLevel::warning, {id_},
      fmt::format("fell {:.1f} s behind, and gave that time up; the machine is overloaded",
                  lost_s));
}

}  // namespace broadside
