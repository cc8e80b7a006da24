#include "server/host/match/match.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "common/check.hpp"
#include "proto/framing.hpp"
#include "server/battle/saved_state.hpp"
#include "server/host/match/ending.hpp"
#include "server/host/match/seats.hpp"
#include "server/host/replication/resume_epochs.hpp"
#include "server/host/session/refusals.hpp"
#include "server/wire/content.hpp"

namespace broadside {
namespace {

// Telling of a launch means flying the shell to its end for the knots, and a director can fire tens
// of thousands in a tick. This many take a few milliseconds.
constexpr std::size_t events_per_turn = 256;

// The same for taking directives from the mail: about one full frame.
constexpr int directives_per_turn = 4000;

template <class What>
void count(std::span<const Event> events, Counter counter, Meter& meter) {
  const auto is_one = [](const Event& event) { return std::holds_alternative<What>(event.what); };
  if (const auto found = std::ranges::count_if(events, is_one)) meter.count(counter, found);
}

}  // namespace

Room::Room(Rebuilt match, std::shared_ptr<Stock> stock, const HostLimits& limits, Context& context)
    : id_(match.id),
      plan_(std::move(match.plan)),
      stock_(std::move(stock)),
      linger_s_(limits.resume_s),
      context_(context),
      match_(plan_.battle, stock_->catalog, std::move(match.battle)),
      state_(std::move(match.room)),
      door_(plan_, limits, state_, context.environment.clock),
      pace_(id_, plan_, match_.state().tick, context.environment),
      ticks_run_(match_.state().tick),
      chronicle_(match_),
      backlog_(limits.resume_s),
      scribe_(id_, plan_, std::move(match.recorder), context.environment),
      broadcast_(limits),
      crews_(stock_->content) {
  for (const Rebuilt::Flush& flush : match.last_flushes) backlog_.add(flush.news, now());
  if (state_.ending) {
    ended_at_ = now();
  } else {
    begin_epoch(state_, context.environment.entropy.draw());
    door_.write_off(seats_lost(state_.seats, match_.state()));
  }
}

double Room::time_s() const {
  return is_stepped() ? plan_.battle.time_s(ticks_run_) : pace_.schedule().match_time_s(now());
}

v1::MatchInfo Room::info() const {
  v1::MatchInfo info;
  info.set_match_id(id_);
  info.set_name(plan_.name);
  if (plan_.battle.map) info.set_map_name(stock_->catalog->maps[*plan_.battle.map].name);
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
  const bool has_work =
      is_stepped() || ended_at_ || chronicle_.has_pending() || broadcast_.is_sending();
  return has_work ? now() : std::max(now(), pace_.schedule().due(match_.state().tick));
}

Room::Next Room::take_turn() {
  const Instant began = now();
  const Next next = work();
  workload_.add_turn(began, now());
  return next;
}

Room::Next Room::work() {
  if (awaits_disk_ || broadcast_.is_sending()) return send_some();
  if (ended_at_) return linger();
  if (!chronicle_.has_pending()) {
    if (is_stepped() && steps_owed_ == 0) return begin_step();
    pace_.begin_tick();
    if (!is_stepped() && !open_mail()) return Next::turn;
    step();
  }
  return write_chronicle() ? finish_tick() : Next::turn;
}

// One letter at a time, so that what an order does never depends on when the next one came.
Room::Next Room::begin_step() {
  if (inbox_.empty()) inbox_ = door_.collect();
  if (must_be_saved()) return save();
  if (inbox_.empty()) {
    scribe_.retry(state_, match_);
    if (!is_abandoned()) return Next::mail;
    state_.ending = Ending{Ending::Reason::abandoned};
    return end();
  }
  steps_owed_ = reception_.open(inbox_.front());
  inbox_.pop_front();
  if (broadcast_.has_player_or_director()) deserted_since_.reset();
  return steps_owed_ == 0 ? flush() : Next::turn;
}

// Returns whether it has opened all that had come when the tick fell due.
bool Room::open_mail() {
  if (inbox_.empty()) inbox_ = door_.collect();
  for (int directives = 0; !inbox_.empty(); inbox_.pop_front()) {
    if (directives >= directives_per_turn) return false;
    reception_.open(inbox_.front());
    if (const auto* const order = std::get_if<v1::Order>(&inbox_.front().content)) {
      directives += order->direct().directives_size();
    }
  }
  // Bots wait for someone to play against, or to watch them.
  if (plan_.bots && !broadcast_.is_empty()) seat_bots(plan_, state_.seats, agenda_);
  return true;
}

void Room::step() {
  const std::uint32_t tick = match_.state().tick;
  const TickReport& report = match_.step(agenda_.commands());
  scribe_.note_tick(agenda_.commands(), match_);
  ticks_run_ = match_.state().tick;
  shells_ = match_.state().shells.size();
  count<ShellFired>(report.events, Counter::shells_fired, context_.environment.meter);
  count<PlateHit>(report.events, Counter::plate_hits, context_.environment.meter);
  write_roster(tick, report);
  for (const Agenda::Promise& promise : agenda_.promises()) {
    v1::ServerMessage message;
    *message.mutable_order_result() = promise.result(tick, report.receipts);
    broadcast_.reply(promise.client_id, message);
  }
  agenda_ = {};
  chronicle_.add_tick(report);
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
  chronicle_.encode_pending(events_per_turn, match_);
  return !chronicle_.has_pending();
}

Room::Next Room::finish_tick() {
  const std::uint32_t tick = match_.state().tick - 1;
  if (!state_.ending) state_.ending = judge(plan_, match_, state_.seats);
  if (is_abandoned() && !state_.ending) state_.ending = Ending{Ending::Reason::abandoned};
  const bool flushes = is_stepped() ? --steps_owed_ == 0 : pace_.schedule().flushes_after(tick);
  // A save answers the order in hand, so it waits until all of that order's ticks have run.
  const bool saves = must_be_saved() && steps_owed_ == 0;
  const Next next = state_.ending ? end() : saves ? save() : flushes ? flush() : Next::turn;
  workload_.add_tick(pace_.is_late(tick));
  pace_.end_tick(tick);
  return next;
}

Room::Next Room::flush() {
  if (plan_.bots) door_.write_off(seats_lost(state_.seats, match_.state()));
  const std::span<const Notice> news = chronicle_.news();
  backlog_.add(news, now());
  std::optional<std::vector<Notice>> past;
  const auto recap = [&]() -> std::span<const Notice> {
    if (!past) past = chronicle_.recap(state_, match_);
    return *past;
  };
  const auto greet = [&](const Member& member) { return joined(member); };
  broadcast_.flush(match_, news, {greet, recap, backlog_}, state_.next_event_numbers);
  const bool must_wait =
      is_saved_ ? scribe_.save(news, state_, match_) : scribe_.flush(news, state_, match_);

  // A captain draws its temper from the match's id. The seed stands in, so that it decides all.
  const auto brief = [&](const Seat& seat) {
    v1::Joined post = joined({.role = v1::ROLE_PLAYER, .seat_id = seat.id});
    post.set_match_id(static_cast<MatchId>(plan_.battle.seed));
    return post;
  };
  if (plan_.bots && !state_.ending) {
    crews_.command(broadcast_.unmanned(state_.seats), match_, news, {brief, recap}, agenda_);
  }
  chronicle_.forget_news();
  awaits_disk_ = true;
  return must_wait ? Next::disk : send_some();
}

Room::Next Room::send_some() {
  if (std::exchange(awaits_disk_, false)) scribe_.note_sending();
  broadcast_.send_some();
  if (broadcast_.is_sending()) return Next::turn;
  if (is_saved_) {
    broadcast_.dismiss_all(v1::CLOSE_REASON_SERVER_STOPPING, "the server is stopping");
    return Next::nothing;
  }
  if (ended_at_) {
    broadcast_.remove_all();
    scribe_.let_go();
    if (std::exchange(is_ending_, false)) --context_.matches_ending;
  }
  return Next::turn;
}

v1::Joined Room::joined(const Member& member) const {
  v1::Joined out;
  out.set_match_id(id_);
  out.set_role(member.role);
  *out.mutable_settings() = to_wire(plan_, match_.catalog());
  if (!state_.epochs.empty()) out.set_epoch(state_.epochs.back().id);
  out.set_last_order_id(reception_.last_order_id(member));
  if (member.needs_content) *out.mutable_content() = stock_->content;
  if (member.seat_id != no_seat) {
    const Seat& seat = state_.seats[member.seat_id - 1];
    out.set_seat_id(seat.id);
    out.set_team(seat.team);
    out.set_ship_id(seat.ship_id);
  }
  return out;
}

// A match with a clock of its own goes by that, so that its end does not depend on the machine.
bool Room::is_abandoned() {
  if (broadcast_.has_player_or_director()) {
    deserted_since_.reset();
    return false;
  }
  const Instant time =
      is_stepped() ? now() : Instant(from_seconds(plan_.battle.time_s(ticks_run_)));
  if (!deserted_since_) deserted_since_ = time;
  return to_seconds(time - *deserted_since_) >= plan_.abandoned_after_s;
}

bool Room::must_be_saved() const {
  const Stage stage = context_.stage;
  return stage == Stage::saving ||
         (stage == Stage::draining && !broadcast_.has_player_or_director());
}

Room::Next Room::end() {
  // Both come before the door, which tells the lobby that the match has ended.
  is_ending_ = true;
  ++context_.matches_ending;
  context_.ended_keys.add(plan_.key);
  door_.end();
  ended_at_ = now();
  shells_ = 0;
  ++context_.matches_ended;
  context_.environment.meter.count(Counter::matches_ended, 1);
  chronicle_.add_ending(*state_.ending, match_);
  const MatchState& battle = match_.state();
  context_.environment.log.write(
      LogLevel::info, {id_},
      fmt::format("ended after {} ticks, {}; state hash {:016x}", battle.tick,
                  describe(*state_.ending), hash_state(battle)));
  return flush();
}

// Orders that wait get no answer: their clients send them again to the server that goes on.
Room::Next Room::save() {
  is_saved_ = true;
  std::ranges::move(door_.shut(v1::REFUSAL_DRAINING), std::back_inserter(inbox_));
  for (const Letter& letter : inbox_) {
    if (!std::holds_alternative<Guest>(letter.content)) continue;
    letter.link->send(to_frame(join_refused(v1::REFUSAL_DRAINING)), {});
  }
  context_.environment.log.write(
      LogLevel::info, {id_},
      fmt::format("{} unfinished after {} ticks", scribe_.has_recorder() ? "saved" : "dropped",
                  match_.state().tick));
  return flush();
}

Room::Next Room::linger() {
  const bool is_over = to_seconds(now() - *ended_at_) >= linger_s_;
  std::ranges::move(is_over ? door_.shut(v1::REFUSAL_NO_SUCH_MATCH) : door_.collect(),
                    std::back_inserter(inbox_));
  for (const Letter& letter : std::exchange(inbox_, {})) reception_.open_late(letter);
  if (!broadcast_.is_empty()) return flush();
  return is_over ? Next::nothing : Next::mail;
}

}  // namespace broadside
