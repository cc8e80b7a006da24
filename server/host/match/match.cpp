#include "server/host/match/match.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/check.hpp"
#include "proto/framing.hpp"
#include "server/battle/state_hash.hpp"
#include "server/host/match/phase_control.hpp"
#include "server/host/replication/resume_epochs.hpp"
#include "server/host/session/refusals.hpp"
#include "server/wire/content.hpp"
#include "server/wire/progress.hpp"

namespace broadside {
namespace {

// Encoding a launch simulates the shell's whole flight for its knots, and a director can fire tens
// of thousands of shells in a tick. This many events take a few milliseconds.
constexpr std::size_t events_per_turn = 256;

// Limits the directives that one turn dispatches to about one full frame.
constexpr int directives_per_turn = 4000;

// An order is late if its result takes this much longer than the time between flushes.
constexpr double order_delay_max_s = 0.1;

template <class What>
void count(std::span<const Event> events, Counter counter, Meter& meter) {
  const auto is_one = [](const Event& event) { return std::holds_alternative<What>(event.what); };
  if (const auto found = std::ranges::count_if(events, is_one)) meter.count(counter, found);
}

}  // namespace

Match::Match(RecoveredMatch recovered, std::shared_ptr<ContentSet> content_set,
             const HostLimits& limits, Context& context)
    : id_(recovered.id),
      plan_(std::move(recovered.plan)),
      content_set_(std::move(content_set)),
      linger_s_(limits.resume_s),
      context_(context),
      battle_(plan_.battle_settings(), content_set_->catalog, std::move(recovered.battle)),
      state_(std::move(recovered.match_state)),
      phase_(state_.ending ? MatchPhase::ended : MatchPhase::running),
      seats_(plan_, limits, state_.seats),
      inbox_(plan_, limits, phase_, seats_, context.environment.clock),
      pacer_(id_, plan_, battle_.state().tick, context.environment),
      ticks_run_(battle_.state().tick),
      event_buffer_(battle_, plan_.bots),
      resume_buffer_(limits.resume_s),
      journal_barrier_(id_, plan_, std::move(recovered.recorder), context.environment),
      broadcast_(limits),
      bot_runner_(content_set_->content, plan_, state_, battle_) {
  for (const RecoveredMatch::Flush& flush : recovered.last_flushes)
    resume_buffer_.add(flush.events, now());
  if (state_.ending) {
    ended_at_ = now();
  } else {
    begin_epoch(state_, context.environment.entropy.draw());
    if (plan_.bots) seats_.count_lost_seats(battle_.state());
    control_phases();
  }
}

double Match::time_s() const {
  return is_stepped() ? plan_.battle.time_s(ticks_run_) : pacer_.schedule().match_time_s(now());
}

v1::MatchInfo Match::info() const {
  v1::MatchInfo info;
  info.set_match_id(id_);
  info.set_name(plan_.name);
  if (plan_.battle.map) info.set_map_name(content_set_->catalog->maps[*plan_.battle.map].name);
  info.set_rules(std::string(plan_.battle.rules.ruleset->name));
  info.set_seats(plan_.seats);
  info.set_mode(battle_.settings().mode);
  info.set_phase(to_wire(battle_phase_.load()));
  info.set_time_s(time_s());
  info.set_duration_s(plan_.duration_s);
  for (const std::uint32_t count : seats_.free_seats()) info.add_free_seats(count);
  for (const std::uint32_t count : inbox_.connected_players()) {
    info.set_players(info.players() + count);
  }
  return info;
}

// A late match is due now, not earlier, so it queues behind the matches that are already due.
Instant Match::next_turn_due() const {
  const bool has_work = is_stepped() || has_ended() || stage_ != Stage::idle;
  return has_work ? now() : std::max(now(), pacer_.schedule().due(battle_.state().tick));
}

Match::Next Match::take_turn() {
  const Instant began = now();
  const Next next = work();
  workload_.add_turn(began, now());
  return next;
}

Match::Next Match::work() {
  switch (stage_) {
    case Stage::encoding:
      return encode_events();
    case Stage::recording:
    case Stage::sending:
      return send_some();
    case Stage::idle:
      break;
  }
  return has_ended() ? linger() : run_tick();
}

Match::Next Match::run_tick() {
  if (is_stepped() && steps_left_ == 0) return begin_step();
  pacer_.begin_tick();
  if (!is_stepped() && !dispatch_messages()) return Next::turn;
  step();
  return encode_events();
}

// Handles one message at a time, so that an order's effect never depends on when the next arrived.
Match::Next Match::begin_step() {
  if (pending_messages_.empty()) inbox_.collect(pending_messages_);
  if (must_be_saved()) return save();
  if (pending_messages_.empty()) {
    journal_barrier_.retry(state_, battle_);
    if (!is_abandoned()) return Next::inbox;
    state_.ending = Ending{Ending::Reason::abandoned};
    return end();
  }
  steps_left_ = dispatcher_.dispatch(pending_messages_.front());
  pending_messages_.pop_front();
  if (broadcast_.has_player_or_director()) empty_since_.reset();
  return steps_left_ == 0 ? flush() : Next::turn;
}

// Returns whether every message that was queued when the tick began has been dispatched.
bool Match::dispatch_messages() {
  if (pending_messages_.empty()) inbox_.collect(pending_messages_);
  for (int directives = 0; !pending_messages_.empty(); pending_messages_.pop_front()) {
    if (directives >= directives_per_turn) return false;
    dispatcher_.dispatch(pending_messages_.front());
    if (const auto* const order = std::get_if<v1::Order>(&pending_messages_.front().content)) {
      directives += order->direct().directives_size();
      if (!order->has_direct()) order_arrivals_.push_back(pending_messages_.front().arrived_at);
    }
  }
  // Bots are seated only once the first client has joined.
  if (plan_.bots && !broadcast_.is_empty()) seats_.seat_bots(command_buffer_);
  return true;
}

void Match::step() {
  const std::uint32_t tick = battle_.state().tick;
  const TickReport& report = battle_.step(command_buffer_.commands());
  journal_barrier_.record_tick(command_buffer_.commands(), battle_);
  ticks_run_ = battle_.state().tick;
  shells_ = battle_.state().shells.size();
  count<ShellFired>(report.events, Counter::shells_fired, context_.environment.meter);
  count<PlateHit>(report.events, Counter::plate_hits, context_.environment.meter);
  write_roster(tick, report);
  for (const CommandBuffer::PendingAck& ack : command_buffer_.acks()) {
    v1::ServerMessage message;
    *message.mutable_order_result() = ack.result(tick, report.receipts);
    broadcast_.reply(ack.client_id, message);
  }
  command_buffer_.clear();
  event_buffer_.add_tick(report);
  control_phases();
}

// Call this between ticks, before any client's order is taken for the next.
void Match::control_phases() {
  const BattleState& battle = battle_.state();
  battle_phase_ = battle.progress.phase;
  seats_.set_join_window(join_window(plan_, battle));
  const std::size_t players = battle.progress.is_before_start() ? broadcast_.player_count() : 0;
  if (auto command = start_command(plan_, battle, players))
    command_buffer_.add(std::move(*command));
}

// This runs before the tick's events are encoded, because they may refer to the new ships.
void Match::write_roster(std::uint32_t tick, const TickReport& report) {
  for (const CommandBuffer::PendingSpawn& pending_spawn : command_buffer_.pending_spawns()) {
    const Receipt& receipt = report.receipts[pending_spawn.command];
    const SeatId seat_id = pending_spawn.line.seat_id;
    BROADSIDE_CHECK(!receipt.refusal || seat_id == no_seat ||
                    seats_.at(seat_id).ship_id != no_ship);
    if (receipt.refusal) continue;
    if (seat_id != no_seat) {
      seats_.at(seat_id).ship_id = receipt.id;
      seats_.at(seat_id).ship_class = battle_.state().ships[receipt.id - 1].ship_class;
    }
    RosterLine& line = state_.roster.emplace_back(pending_spawn.line);
    line.joined_tick = tick;
    event_buffer_.add_joined(receipt.id, line, battle_);
  }
  for (const Event& event : report.events) {
    if (const auto* const removed = std::get_if<ShipRemoved>(&event.what)) {
      state_.roster[removed->ship_id - 1].removed_tick = tick;
    } else if (const auto* const fired = std::get_if<ShellFired>(&event.what)) {
      if (fired->ship_id != no_ship) state_.roster[fired->ship_id - 1].has_fired = true;
    } else if (const auto* const launch = std::get_if<TorpedoSeen>(&event.what)) {
      if (launch->ship_id != no_ship) state_.roster[launch->ship_id - 1].has_fired = true;
    }
  }
}

Match::Next Match::encode_events() {
  event_buffer_.encode_pending(events_per_turn, battle_);
  stage_ = event_buffer_.has_pending() ? Stage::encoding : Stage::idle;
  return stage_ == Stage::encoding ? Next::turn : finish_tick();
}

Match::Next Match::finish_tick() {
  const std::uint32_t tick = battle_.state().tick - 1;
  if (!state_.ending) state_.ending = ending_of(battle_.state());
  if (is_abandoned() && !state_.ending) state_.ending = Ending{Ending::Reason::abandoned};
  const bool flushes = is_stepped() ? --steps_left_ == 0 : pacer_.schedule().flushes_after(tick);
  if (flushes && !state_.ending) {
    attendance_.update(broadcast_);
    state_.ending = attendance_.forfeit();
  }
  // Saving sends the current order's result, so it waits until all of that order's ticks have run.
  const bool saves = must_be_saved() && steps_left_ == 0;
  const Next next = state_.ending ? end() : saves ? save() : flushes ? flush() : Next::turn;
  workload_.add_tick(pacer_.is_late(tick));
  pacer_.end_tick(tick);
  return next;
}

Match::Next Match::flush() {
  attendance_.update(broadcast_);
  attendance_.brief_new_directors(broadcast_);
  if (plan_.bots) seats_.count_lost_seats(battle_.state());
  const std::span<const EncodedEvent> events = event_buffer_.events();
  resume_buffer_.add(events, now());
  std::optional<std::vector<EncodedEvent>> past;
  const auto recap = [&]() -> std::span<const EncodedEvent> {
    if (!past) past = event_buffer_.recap(state_, battle_);
    return *past;
  };
  const auto joined_for = [&](const Participant& participant) { return joined(participant); };
  broadcast_.flush(battle_, events, {joined_for, recap, resume_buffer_}, state_.next_event_numbers);
  const bool must_wait = phase_ == MatchPhase::saving
                             ? journal_barrier_.save(events, state_, battle_)
                             : journal_barrier_.flush(events, state_, battle_);

  // These two change seats and add commands, so they follow the recording of the match's state.
  if (phase_ == MatchPhase::running) {
    attendance_.reopen_seats(seats_, command_buffer_);
    bot_runner_.command(broadcast_.connected_seats(state_.seats.size()), events, recap,
                        command_buffer_);
  }
  event_buffer_.clear();
  stage_ = Stage::recording;
  return must_wait ? Next::disk : send_some();
}

Match::Next Match::send_some() {
  if (std::exchange(stage_, Stage::sending) == Stage::recording) journal_barrier_.report_if_late();
  broadcast_.send_some();
  return broadcast_.is_sending() ? Next::turn : finish_flush();
}

Match::Next Match::finish_flush() {
  stage_ = Stage::idle;
  record_order_latencies();
  switch (phase()) {
    case MatchPhase::running:
      break;
    case MatchPhase::ending:
    case MatchPhase::ended:
      broadcast_.remove_all();
      journal_barrier_.release();
      phase_ = MatchPhase::ended;
      break;
    case MatchPhase::saving:
      broadcast_.disconnect_all(v1::CLOSE_REASON_SERVER_STOPPING, "the server is stopping");
      return Next::nothing;
  }
  return Next::turn;
}

void Match::record_order_latencies() {
  const Instant sent_at = now();
  for (const Instant arrived_at : order_arrivals_) {
    const double latency_s = to_seconds(sent_at - arrived_at);
    context_.environment.meter.record_order(latency_s);
    workload_.add_order(latency_s > 1 / plan_.flush_hz + order_delay_max_s);
  }
  order_arrivals_.clear();
}

v1::Joined Match::joined(const Participant& participant) const {
  v1::Joined out;
  out.set_match_id(id_);
  out.set_role(participant.role);
  *out.mutable_settings() = to_wire(plan_, battle_.catalog());
  if (!state_.epochs.empty()) out.set_epoch(state_.epochs.back().id);
  out.set_last_order_id(dispatcher_.last_order_id(participant));
  out.set_content_hash(content_set_->bytes->hash);
  if (participant.needs_content) *out.mutable_content() = content_set_->content;
  if (participant.seat_id != no_seat) {
    const Seat& seat = seats_.at(participant.seat_id);
    out.set_seat_id(seat.id);
    out.set_team(seat.team);
    out.set_ship_id(seat.ship_id);
  }
  return out;
}

// A real-time match measures this in match time, so that its end does not depend on machine load.
bool Match::is_abandoned() {
  if (broadcast_.has_player_or_director()) {
    empty_since_.reset();
    return false;
  }
  const Instant time =
      is_stepped() ? now() : Instant(from_seconds(plan_.battle.time_s(ticks_run_)));
  if (!empty_since_) empty_since_ = time;
  return to_seconds(time - *empty_since_) >= plan_.abandoned_after_s;
}

bool Match::must_be_saved() const {
  const ServerPhase server = context_.phase;
  return server == ServerPhase::saving ||
         (server == ServerPhase::draining && !broadcast_.has_player_or_director());
}

Match::Next Match::end() {
  // The key is retired first, so that the lobby cannot begin a second match with it.
  context_.ended_keys.add(plan_.key);
  phase_ = MatchPhase::ending;
  inbox_.forget_clients();
  ended_at_ = now();
  shells_ = 0;
  ++context_.matches_ended;
  context_.environment.meter.count(Counter::matches_ended, 1);
  event_buffer_.add_ending(*state_.ending, battle_);
  const BattleState& battle = battle_.state();
  context_.environment.log.write(
      LogLevel::info, {id_},
      fmt::format("ended after {} ticks, {}; state hash {:016x}", battle.tick,
                  describe(*state_.ending), hash_state(battle)));
  return flush();
}

// Queued orders get no reply. Their clients resend them after the restart.
Match::Next Match::save() {
  phase_ = MatchPhase::saving;
  inbox_.close(v1::REFUSAL_DRAINING);
  inbox_.collect(pending_messages_);
  for (const InboxMessage& message : pending_messages_) {
    if (!std::holds_alternative<InboxMessage::Join>(message.content)) continue;
    message.link->send(to_frame(join_refused(v1::REFUSAL_DRAINING)), {});
  }
  context_.environment.log.write(
      LogLevel::info, {id_},
      fmt::format("{} unfinished after {} ticks",
                  journal_barrier_.has_recorder() ? "saved" : "dropped", battle_.state().tick));
  return flush();
}

Match::Next Match::linger() {
  const bool is_over = to_seconds(now() - ended_at_) >= linger_s_;
  if (is_over) inbox_.close(v1::REFUSAL_NO_SUCH_MATCH);
  inbox_.collect(pending_messages_);
  for (const InboxMessage& message : std::exchange(pending_messages_, {}))
    dispatcher_.dispatch_after_end(message);
  if (!broadcast_.is_empty()) return flush();
  return is_over ? Next::nothing : Next::inbox;
}

}  // namespace broadside
