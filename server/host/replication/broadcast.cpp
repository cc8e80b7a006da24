#include "server/host/replication/broadcast.hpp"

#include <algorithm>
#include <utility>

#include "proto/framing.hpp"
#include "server/wire/event_frames.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside {
namespace {

// A recap of 100,000 shells is 40 MB for each newcomer. This much takes a few milliseconds.
constexpr std::size_t bytes_per_turn = 2 << 20;

std::string snapshot_frame(const Match& match, Audience audience) {
  thread_local v1::ServerMessage message;
  write_snapshot(match, audience.team, *message.mutable_snapshot());
  return to_frame(message);
}

std::string joined_frame(v1::Joined joined, const Member& member, bool continues) {
  if (member.is_resuming)
    joined.set_resumption(continues ? v1::RESUMPTION_CONTINUED : v1::RESUMPTION_FRESH);
  v1::ServerMessage message;
  *message.mutable_joined() = std::move(joined);
  return to_frame(message);
}

bool is_addressed(const Member& member, const v1::Note& note) {
  if (member.role != v1::ROLE_PLAYER) return false;
  if (note.seat_id() != no_seat) return member.seat_id == note.seat_id();
  return note.team() == no_team || member.audience.team == note.team();
}

}  // namespace

void Broadcast::add(ClientId client_id, Member member) {
  std::erase_if(members_, [&](const auto& entry) {
    const Member& older = entry.second;
    if (member.role == v1::ROLE_SPECTATOR || older.role != member.role ||
        older.identity != member.identity) {
      return false;
    }
    older.link->dismiss(v1::CLOSE_REASON_REPLACED,
                        "a newer connection of this client has its place");
    return true;
  });
  members_[client_id] = std::move(member);
}

void Broadcast::dismiss_all(v1::CloseReason reason, const std::string& detail) {
  for (const auto& [client_id, member] : members_) member.link->dismiss(reason, detail);
}

Member* Broadcast::find(ClientId client_id) {
  const auto found = members_.find(client_id);
  return found != members_.end() ? &found->second : nullptr;
}

std::vector<Seat> Broadcast::unmanned(std::vector<Seat> seats) const {
  for (const auto& [client_id, member] : members_) {
    if (member.seat_id != no_seat) seats[member.seat_id - 1].id = no_seat;
  }
  std::erase_if(seats, [](const Seat& seat) { return seat.id == no_seat; });
  return seats;
}

bool Broadcast::has_player_or_director() const {
  return std::ranges::any_of(
      members_, [](const auto& entry) { return entry.second.role != v1::ROLE_SPECTATOR; });
}

void Broadcast::reply(ClientId client_id, const v1::ServerMessage& message) {
  if (Member* const member = find(client_id)) append_frame(message, member->replies);
}

bool Broadcast::pass_on(const Member& sender, const v1::Note& note) {
  const bool is_from_player = sender.role == v1::ROLE_PLAYER;
  v1::ServerMessage message;
  message.mutable_note()->set_payload(note.payload());
  message.mutable_note()->set_seat_id(is_from_player ? sender.seat_id : note.seat_id());
  message.mutable_note()->set_team(is_from_player ? sender.audience.team : note.team());
  const std::string frame = to_frame(message);

  bool has_recipient = false;
  for (auto& [client_id, member] : members_) {
    if (is_from_player ? member.role == v1::ROLE_DIRECTOR : is_addressed(member, note)) {
      member.replies += frame;
      has_recipient = true;
    }
  }
  return has_recipient;
}

void Broadcast::flush(const Match& match, std::span<const Notice> news, const Briefing& briefing,
                      EventNumbers& next_numbers) {
  for (Team team = 0; team < next_numbers.size(); ++team) {
    flush_to({team}, match, news, briefing, next_numbers[team]);
  }
}

void Broadcast::flush_to(Audience audience, const Match& match, std::span<const Notice> news,
                         const Briefing& briefing, std::uint64_t& next_number) {
  std::vector<EncodedEvent> events = tell(audience, news);
  next_number += events.size();

  Dispatch batch{false, next_number, {}, std::move(events)};
  Dispatch recap{true, next_number};
  const std::size_t first = dispatches_.size();
  for (auto& [client_id, member] : members_) {
    if (member.audience.team != audience.team) continue;
    Recipient recipient{member.link, member.role == v1::ROLE_DIRECTOR,
                        std::exchange(member.replies, {})};
    if (!std::exchange(member.is_new, false)) {
      batch.recipients.push_back(std::move(recipient));
      continue;
    }
    auto missed = member.first_missed
                      ? briefing.backlog.last(next_number - *member.first_missed, audience)
                      : std::nullopt;
    recipient.after = std::exchange(
        recipient.before, joined_frame(briefing.joined(member), member, missed.has_value()));
    if (missed) {
      dispatches_.push_back({false, next_number, {}, std::move(*missed), {std::move(recipient)}});
    } else {
      recap.recipients.push_back(std::move(recipient));
    }
  }
  if (!recap.recipients.empty()) {
    recap.events = tell(audience, briefing.recap());
    dispatches_.push_back(std::move(recap));
  }
  if (!batch.recipients.empty()) dispatches_.push_back(std::move(batch));
  if (dispatches_.size() == first) return;
  const std::string snapshot = snapshot_frame(match, audience);
  for (std::size_t i = first; i < dispatches_.size(); ++i) dispatches_[i].snapshot = snapshot;
}

void Broadcast::send_some() {
  for (std::size_t bytes = 0; bytes < bytes_per_turn && is_sending();) bytes += send_next();
}

// One frame of events to one client. Returns the bytes that it sent.
std::size_t Broadcast::send_next() {
  Dispatch& dispatch = dispatches_.front();
  if (dispatch.next_recipient == 0) {
    auto rest = std::span<const EncodedEvent>(dispatch.events).subspan(dispatch.events_framed);
    dispatch.frame = dispatch.is_recap ? take_recap_frame(rest, dispatch.next_number)
                                       : take_batch_frame(rest, dispatch.next_number);
    dispatch.events_framed = dispatch.events.size() - rest.size();
  }
  const bool is_last = dispatch.events_framed == dispatch.events.size();
  Recipient& recipient = dispatch.recipients[dispatch.next_recipient];
  std::string frames = std::exchange(recipient.before, {}) + dispatch.frame;
  if (is_last) frames += recipient.after;
  const std::string_view snapshot = is_last ? dispatch.snapshot : std::string_view();
  send(recipient, frames, snapshot);

  const std::size_t bytes = frames.size() + snapshot.size();
  dispatch.next_recipient = (dispatch.next_recipient + 1) % dispatch.recipients.size();
  if (is_last && dispatch.next_recipient == 0) dispatches_.pop_front();
  return bytes;
}

// A few flushes of this size would fill the outbox of a client that reads as fast as it can.
void Broadcast::send(const Recipient& recipient, std::string_view frames,
                     std::string_view snapshot) const {
  const bool is_large = frames.size() + snapshot.size() > limits_.outbox_bytes / 4;
  if (is_large || recipient.is_director) {
    recipient.link->send_burst(frames, snapshot, limits_.burst_bytes);
  } else {
    recipient.link->send(frames, snapshot);
  }
}

}  // namespace broadside
