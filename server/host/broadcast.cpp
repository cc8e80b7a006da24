#include "server/host/broadcast.hpp"

#include <algorithm>

#include "proto/framing.hpp"

namespace broadside {
namespace {

using Events = google::protobuf::RepeatedPtrField<v1::Event>;

std::string batch_frame(std::uint64_t first_number, Events events) {
  if (events.empty()) return {};
  v1::ServerMessage message;
  message.mutable_event_batch()->set_first_number(first_number);
  *message.mutable_event_batch()->mutable_events() = std::move(events);
  return to_frame(message);
}

std::string recap_frame(std::uint64_t next_event_number, Events events) {
  v1::ServerMessage message;
  message.mutable_recap()->set_next_event_number(next_event_number);
  *message.mutable_recap()->mutable_events() = std::move(events);
  return to_frame(message);
}

std::string snapshot_frame(v1::Snapshot snapshot) {
  v1::ServerMessage message;
  *message.mutable_snapshot() = std::move(snapshot);
  return to_frame(message);
}

}  // namespace

void Broadcast::add(ClientId client_id, std::shared_ptr<Link> link, Audience audience) {
  channels_[audience.team].members.push_back({client_id, std::move(link)});
}

void Broadcast::remove(ClientId client_id) {
  for (Channel& channel : channels_) {
    std::erase_if(channel.members,
                  [&](const Member& member) { return member.client_id == client_id; });
  }
}

bool Broadcast::has_players() const {
  return std::any_of(channels_.begin() + 1, channels_.end(),
                     [](const Channel& team) { return !team.members.empty(); });
}

void Broadcast::reply(ClientId client_id, const v1::ServerMessage& message) {
  for (Channel& channel : channels_) {
    const auto member = std::ranges::find(channel.members, client_id, &Member::client_id);
    if (member != channel.members.end()) append_frame(message, member->frames);
  }
}

void Broadcast::flush(const Match& match, std::span<const v1::Event> news, const Recap& recap) {
  std::vector<v1::Event> past;
  if (std::ranges::any_of(channels_, &Channel::has_newcomer)) past = recap();
  for (std::uint32_t team = 0; team < channels_.size(); ++team) {
    channels_[team].flush({team}, match, news, past);
  }
}

bool Broadcast::Channel::has_newcomer() const {
  return std::ranges::any_of(members, &Member::is_new);
}

void Broadcast::Channel::flush(Audience audience, const Match& match,
                               std::span<const v1::Event> news, std::span<const v1::Event> past) {
  // An audience's events are numbered whether or not anyone is there to hear them.
  Telling telling = tell(audience, match, news);
  const std::uint64_t first_number = next_event_number;
  next_event_number += telling.events.size();
  if (members.empty()) return;

  const std::string batch = batch_frame(first_number, std::move(telling.events));
  const std::string snapshot = snapshot_frame(std::move(telling.snapshot));
  const std::string recap =
      has_newcomer() ? recap_frame(next_event_number, tell(audience, match, past).events) : "";
  for (Member& member : members) {
    member.frames += member.is_new ? recap : batch;
    member.link->send(member.frames, snapshot);
    member.frames.clear();
    member.is_new = false;
  }
}

}  // namespace broadside
