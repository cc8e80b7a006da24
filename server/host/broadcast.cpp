#include "server/host/broadcast.hpp"

#include <algorithm>
#include <utility>

#include "proto/framing.hpp"
#include "server/wire/event_frames.hpp"

namespace broadside {
namespace {

std::string snapshot_frame(v1::Snapshot snapshot) {
  v1::ServerMessage message;
  *message.mutable_snapshot() = std::move(snapshot);
  return to_frame(message);
}

std::string joined_frame(v1::Joined joined) {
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

bool Broadcast::has_player_or_director() const {
  return std::ranges::any_of(
      members_, [](const auto& entry) { return entry.second.role != v1::ROLE_SPECTATOR; });
}

void Broadcast::reply(ClientId client_id, const v1::ServerMessage& message) {
  const auto found = members_.find(client_id);
  if (found != members_.end()) append_frame(message, found->second.replies);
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
  Telling telling = tell(audience, match, news);
  const std::uint64_t first_number = next_number;
  next_number += telling.events.size();
  const auto is_listening = [&](const auto& entry) {
    return entry.second.audience.team == audience.team;
  };
  if (std::ranges::none_of(members_, is_listening)) return;

  const std::string batch = batch_frames(first_number, telling.events);
  const std::string snapshot = snapshot_frame(std::move(telling.snapshot));
  std::string recap;
  for (auto& [client_id, member] : members_) {
    if (member.audience.team != audience.team) continue;
    const std::string replies = std::exchange(member.replies, {});
    if (std::exchange(member.is_new, false)) {
      if (recap.empty()) {
        recap = recap_frames(next_number, tell(audience, match, briefing.recap()).events);
      }
      send(member, joined_frame(briefing.joined(member)).append(recap).append(replies), snapshot);
    } else if (replies.empty()) {
      send(member, batch, snapshot);
    } else {
      send(member, replies + batch, snapshot);
    }
  }
}

// A few flushes of this size would fill the outbox of a client that reads as fast as it can.
void Broadcast::send(Member& member, std::string_view frames, std::string_view snapshot) const {
  const bool is_large = frames.size() + snapshot.size() > limits_.outbox_bytes / 4;
  if (is_large || member.role == v1::ROLE_DIRECTOR) {
    member.link->send_burst(frames, snapshot, limits_.burst_bytes);
  } else {
    member.link->send(frames, snapshot);
  }
}

}  // namespace broadside
