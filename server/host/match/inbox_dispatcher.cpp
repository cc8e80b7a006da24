#include "server/host/match/inbox_dispatcher.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text.hpp"
#include "proto/framing.hpp"
#include "server/host/match/director_batch.hpp"
#include "server/host/replication/resume_epochs.hpp"
#include "server/host/session/refusals.hpp"

namespace broadside {
namespace {

// Past this many directors, the oldest record of order ids is dropped.
constexpr std::size_t director_records_max = 1024;

std::string describe_role(const Participant& participant) {
  if (participant.role == v1::ROLE_PLAYER) return fmt::format("in seat {}", participant.seat_id);
  return participant.role == v1::ROLE_DIRECTOR ? "as a director" : "as a spectator";
}

}  // namespace

std::uint32_t InboxDispatcher::dispatch(const InboxMessage& message) const {
  if (const auto* const join = std::get_if<InboxMessage::Join>(&message.content)) {
    admit(**join);
    return 0;
  }
  Participant* const participant = broadcast.find(message.client_id);
  if (participant == nullptr) return 0;  // A newer connection has replaced this one.
  if (const auto* const order = std::get_if<v1::Order>(&message.content)) {
    return take_order_from(*participant, message.client_id, *order);
  }
  if (const auto* const note = std::get_if<v1::Note>(&message.content)) {
    if (!broadcast.route_note(*participant, *note)) {
      broadcast.reply(message.client_id, note_refused(v1::REFUSAL_NO_RECIPIENT));
    }
  } else {
    broadcast.remove(message.client_id);
  }
  return 0;
}

void InboxDispatcher::dispatch_after_end(const InboxMessage& message) const {
  const auto send = [&](const v1::ServerMessage& reply) {
    message.link->send(to_frame(reply), {});
  };
  if (const auto* const order = std::get_if<v1::Order>(&message.content)) {
    send(order_refused(order->order_id(), refusal_without_match(*order)));
  } else if (std::holds_alternative<v1::Note>(message.content)) {
    send(note_refused(v1::REFUSAL_NO_SUCH_MATCH));
  } else if (const auto* const join = std::get_if<InboxMessage::Join>(&message.content)) {
    const PendingJoin& pending_join = **join;
    const bool has_seat =
        pending_join.role != v1::ROLE_PLAYER || seats.find(pending_join.identity) != nullptr;
    if (pending_join.resume && has_seat) return admit(pending_join);
    send(join_refused(v1::REFUSAL_NO_SUCH_MATCH));
  }
}

std::uint32_t InboxDispatcher::last_order_id(const Participant& participant) const {
  if (participant.seat_id != no_seat) return seats.at(participant.seat_id).last_order_id;
  const auto record =
      std::ranges::find(state.directors, participant.identity, &DirectorRecord::director);
  return participant.role == v1::ROLE_DIRECTOR && record != state.directors.end()
             ? record->last_order_id
             : 0;
}

void InboxDispatcher::admit(const PendingJoin& pending_join) const {
  Participant participant{.link = pending_join.link,
                          .identity = pending_join.identity,
                          .role = pending_join.role,
                          .needs_content = pending_join.needs_content,
                          .is_resuming = pending_join.resume.has_value()};
  if (pending_join.wants_compact && pending_join.role != v1::ROLE_DIRECTOR) {
    participant.compact = std::make_shared<CompactReceiver>();
  }
  if (pending_join.role == v1::ROLE_PLAYER) {
    const Seat& seat = seats.seat_player(pending_join, battle.state(), command_buffer);
    participant.seat_id = seat.id;
    participant.audience = {seat.team};
  }
  if (pending_join.resume) {
    environment.meter.count(Counter::resumes, 1);
    if (can_continue(*pending_join.resume, participant.audience, state)) {
      participant.first_missed = pending_join.resume->next_event_number();
    }
  }
  environment.log.write(
      LogLevel::info, {match_id, pending_join.client_id},
      fmt::format("{} {} {}", in_quotes(pending_join.name),
                  pending_join.resume ? "resumed" : "joined", describe_role(participant)));
  broadcast.add(pending_join.client_id, std::move(participant));
}

std::uint32_t InboxDispatcher::take_order_from(Participant& participant, ClientId client_id,
                                               const v1::Order& order) const {
  Seat* const seat = participant.seat_id != no_seat ? &seats.at(participant.seat_id) : nullptr;
  std::uint32_t& last_id =
      seat != nullptr ? seat->last_order_id : record_of(participant.identity).last_order_id;
  if (order.order_id() <= last_id) {
    broadcast.reply(client_id, order_refused(order.order_id(), v1::REFUSAL_STALE_ID));
    return 0;
  }
  last_id = order.order_id();

  if (seat != nullptr) {
    command_buffer.add_ack(
        {client_id, last_id, command_buffer.add_order(order, seat->ship_id, battle)});
    return 0;
  }
  const DirectorBatch batch{plan, battle, broadcast, state, seats, command_buffer, event_buffer};
  command_buffer.add_ack({client_id, last_id, batch.take(order.direct())});
  return std::max(order.direct().step_ticks(), 1U);
}

DirectorRecord& InboxDispatcher::record_of(Identity director) const {
  std::vector<DirectorRecord>& records = state.directors;
  const auto found = std::ranges::find(records, director, &DirectorRecord::director);
  if (found != records.end()) return *found;
  if (records.size() >= director_records_max) records.erase(records.begin());
  return records.emplace_back(DirectorRecord{director});
}

}  // namespace broadside
