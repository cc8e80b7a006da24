#include "server/host/replication/broadcast.hpp"

#include <algorithm>
#include <utility>

#include "proto/framing.hpp"
#include "server/wire/event_frames.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside {
namespace {

// A recap of 100,000 shells is 40 MB. Sending this much takes a few milliseconds.
constexpr std::size_t bytes_per_turn = 2 << 20;

// A director's values can bring new names without end, and each new client is sent them all. Past
// this size, an audience starts afresh with a new encoder.
constexpr std::size_t name_bytes_per_encoder = 64 << 10;

std::string joined_frame(v1::Joined joined, const Participant& participant, bool continues) {
  if (participant.is_resuming)
    joined.set_resumption(continues ? v1::RESUMPTION_CONTINUED : v1::RESUMPTION_FRESH);
  v1::ServerMessage message;
  *message.mutable_joined() = std::move(joined);
  return to_frame(message);
}

bool is_addressed(const Participant& participant, const v1::Note& note) {
  if (participant.role != v1::ROLE_PLAYER) return false;
  if (note.seat_id() != no_seat) return participant.seat_id == note.seat_id();
  return note.team() == no_team || participant.audience.team == note.team();
}

}  // namespace

void Broadcast::add(ClientId client_id, Participant participant) {
  std::erase_if(participants_, [&](const auto& entry) {
    const Participant& older = entry.second;
    if (participant.role == v1::ROLE_SPECTATOR || older.role != participant.role ||
        older.identity != participant.identity) {
      return false;
    }
    older.link->disconnect(v1::CLOSE_REASON_REPLACED,
                           "a newer connection of this client has replaced this one");
    return true;
  });
  participants_[client_id] = std::move(participant);
}

void Broadcast::disconnect_all(v1::CloseReason reason, const std::string& detail) {
  for (const auto& [client_id, participant] : participants_)
    participant.link->disconnect(reason, detail);
}

Participant* Broadcast::find(ClientId client_id) {
  const auto found = participants_.find(client_id);
  return found != participants_.end() ? &found->second : nullptr;
}

std::vector<bool> Broadcast::connected_seats(std::size_t seats) const {
  std::vector<bool> is_connected(seats);
  for (const auto& [client_id, participant] : participants_) {
    if (participant.seat_id != no_seat) is_connected[participant.seat_id - 1] = true;
  }
  return is_connected;
}

std::size_t Broadcast::player_count() const {
  return std::ranges::count_if(
      participants_, [](const auto& entry) { return entry.second.role == v1::ROLE_PLAYER; });
}

bool Broadcast::has_new_director() const {
  return std::ranges::any_of(participants_, [](const auto& entry) {
    return entry.second.role == v1::ROLE_DIRECTOR && entry.second.is_new;
  });
}

bool Broadcast::has_player_or_director() const {
  return std::ranges::any_of(
      participants_, [](const auto& entry) { return entry.second.role != v1::ROLE_SPECTATOR; });
}

void Broadcast::reply(ClientId client_id, const v1::ServerMessage& message) {
  if (Participant* const participant = find(client_id)) append_frame(message, participant->replies);
}

void Broadcast::tell_directors(const v1::ServerMessage& message, Directors which) {
  for (auto& [client_id, participant] : participants_) {
    if (participant.role == v1::ROLE_DIRECTOR &&
        participant.is_new == (which == Directors::joining)) {
      append_frame(message, participant.replies);
    }
  }
}

bool Broadcast::route_note(const Participant& sender, const v1::Note& note) {
  const bool is_from_player = sender.role == v1::ROLE_PLAYER;
  v1::ServerMessage message;
  message.mutable_note()->set_payload(note.payload());
  message.mutable_note()->set_seat_id(is_from_player ? sender.seat_id : note.seat_id());
  message.mutable_note()->set_team(is_from_player ? sender.audience.team : note.team());
  const std::string frame = to_frame(message);

  bool has_recipient = false;
  for (auto& [client_id, participant] : participants_) {
    if (is_from_player ? participant.role == v1::ROLE_DIRECTOR : is_addressed(participant, note)) {
      participant.replies += frame;
      has_recipient = true;
    }
  }
  return has_recipient;
}

void Broadcast::flush(const Battle& battle, std::span<const EncodedEvent> new_events,
                      const JoinData& join_data, EventNumbers& next_numbers) {
  for (Team team = 0; team < next_numbers.size(); ++team) {
    Dispatch batch{.events = events_for({team}, new_events)};
    batch.next_number = next_numbers[team] += batch.events.size();
    for (const bool is_compact : {false, true}) {
      const std::size_t first = dispatches_.size();
      add_dispatches({team}, is_compact, batch, join_data);
      add_snapshot({team}, is_compact, battle, first);
    }
  }
}

// Queues the events for an audience's clients of one encoding.
void Broadcast::add_dispatches(Audience audience, bool is_compact, const Dispatch& batch,
                               const JoinData& join_data) {
  std::vector<Recipient> current;
  Dispatch recap{true, batch.next_number};
  for (auto& [client_id, participant] : participants_) {
    if (participant.audience.team != audience.team ||
        is_compact != (participant.compact != nullptr))
      continue;
    Recipient recipient{participant.link, participant.compact,
                        participant.role == v1::ROLE_DIRECTOR,
                        std::exchange(participant.replies, {})};
    if (!std::exchange(participant.is_new, false)) {
      current.push_back(std::move(recipient));
      continue;
    }
    auto missed =
        participant.first_missed
            ? join_data.resume_buffer.last(batch.next_number - *participant.first_missed, audience)
            : std::nullopt;
    recipient.after =
        std::exchange(recipient.before,
                      joined_frame(join_data.joined(participant), participant, missed.has_value()));
    if (missed) {
      dispatches_.push_back({false, batch.next_number, std::move(*missed), {std::move(recipient)}});
    } else {
      recap.recipients.push_back(std::move(recipient));
    }
  }
  if (!recap.recipients.empty()) {
    recap.events = events_for(audience, join_data.recap());
    dispatches_.push_back(std::move(recap));
  }
  if (!current.empty()) dispatches_.emplace_back(batch).recipients = std::move(current);
}

// Gives the snapshot to the dispatches from `first` on.
void Broadcast::add_snapshot(Audience audience, bool is_compact, const Battle& battle,
                             std::size_t first) {
  if (first == dispatches_.size()) return;
  thread_local v1::ServerMessage message;
  write_snapshot(battle, audience.team, *message.mutable_snapshot());
  std::shared_ptr<compact::Encoder>& encoder = encoders_.at(audience.team);
  if (is_compact && (!encoder || encoder->names().bytes() > name_bytes_per_encoder)) {
    encoder = std::make_shared<compact::Encoder>(battle.settings().tick_hz);
  }
  const std::string frame =
      is_compact ? encoder->snapshot_frame(message.snapshot()) : to_frame(message);
  for (std::size_t i = first; i < dispatches_.size(); ++i) {
    dispatches_[i].snapshot = frame;
    if (is_compact) dispatches_[i].encoder = encoder;
  }
}

void Broadcast::send_some() {
  for (std::size_t bytes = 0; bytes < bytes_per_turn && is_sending();) bytes += send_next();
}

// Sends one frame of events to one client, and returns the number of bytes that took work.
std::size_t Broadcast::send_next() {
  Dispatch& dispatch = dispatches_.front();
  if (dispatch.next_recipient == 0) frame_events(dispatch);
  const bool is_last = dispatch.events_framed == dispatch.events.size();
  Recipient& recipient = dispatch.recipients[dispatch.next_recipient];
  std::string frames = std::exchange(recipient.before, {});
  if (recipient.compact) {
    recipient.compact->follow(dispatch.encoder);
    frames += recipient.compact->take_names();
  }
  std::size_t bytes = 0;
  if (dispatch.frame && is_large(dispatch.frame->size())) {
    if (!frames.empty()) send(recipient, frames, {});
    recipient.link->send_shared(dispatch.frame, limits_.burst_bytes);
    bytes = std::exchange(frames, {}).size();
    if (dispatch.next_recipient == 0) bytes += dispatch.frame->size();
  } else if (dispatch.frame) {
    frames += *dispatch.frame;
  }
  if (is_last) frames += recipient.after;
  const std::string_view snapshot =
      is_last ? snapshot_for(recipient, dispatch) : std::string_view();
  if (!frames.empty() || is_last) send(recipient, frames, snapshot);

  bytes += frames.size() + snapshot.size();
  dispatch.next_recipient = (dispatch.next_recipient + 1) % dispatch.recipients.size();
  if (is_last && dispatch.next_recipient == 0) dispatches_.pop_front();
  return bytes;
}

// Encodes as many of the remaining events as go into one frame. An empty batch needs no frame.
void Broadcast::frame_events(Dispatch& dispatch) {
  const auto rest = std::span<const EventBytes>(dispatch.events).subspan(dispatch.events_framed);
  if (rest.empty() && !dispatch.is_recap) return;
  const auto events = rest.first(events_in_frame(rest));
  const std::uint64_t number = dispatch.next_number - (dispatch.is_recap ? 0 : rest.size());
  dispatch.frame = std::make_shared<const std::string>(
      dispatch.encoder ? dispatch.encoder->events_frame(events, number, dispatch.is_recap)
                       : events_frame(events, number, dispatch.is_recap));
  dispatch.events_framed += events.size();
}

// A compact snapshot depends on the one before, so one that may replace that must be a keyframe.
std::string_view Broadcast::snapshot_for(const Recipient& recipient, Dispatch& dispatch) {
  if (!recipient.compact ||
      (recipient.compact->take_snapshot() && !recipient.link->has_queued_snapshot())) {
    return dispatch.snapshot;
  }
  if (dispatch.keyframe.empty()) dispatch.keyframe = dispatch.encoder->keyframe();
  return dispatch.keyframe;
}

// Large flushes are sent as bursts, because a few would overflow even a fast client's outbox.
void Broadcast::send(const Recipient& recipient, std::string_view frames,
                     std::string_view snapshot) const {
  if (is_large(frames.size() + snapshot.size()) || recipient.is_director) {
    recipient.link->send_burst(frames, snapshot, limits_.burst_bytes);
  } else {
    recipient.link->send(frames, snapshot);
  }
}

}  // namespace broadside
