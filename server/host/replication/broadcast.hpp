#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"
#include "server/host/replication/resume_buffer.hpp"
#include "server/host/session/match_channel.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// A client in a match.
struct Participant {
  std::shared_ptr<MatchChannel> link;
  Identity identity = no_identity;
  v1::Role role = v1::ROLE_SPECTATOR;
  SeatId seat_id = no_seat;
  Audience audience;

  // For its first flush.
  bool needs_content = false;
  bool is_resuming = false;
  std::optional<std::uint64_t> first_missed;  // If it can go on from the event of this number.
  bool is_new = true;
  std::string replies;  // Frames that wait for the next flush.
};

// Who is listening to one match, and what they are sent at each flush. Frames of events and
// snapshots are made once for each audience.
class Broadcast {
 public:
  // What a newcomer needs. It is asked only if there is one.
  struct JoinData {
    std::function<v1::Joined(const Participant&)> joined;
    std::function<std::span<const EncodedEvent>()> recap;
    const ResumeBuffer& resume_buffer;  // With the news in it.
  };

  explicit Broadcast(const HostLimits& limits) : limits_(limits) {}

  // A player or a director takes the place of its own older connection.
  void add(ClientId client_id, Participant participant);
  void remove(ClientId client_id) { participants_.erase(client_id); }
  void remove_all() { participants_.clear(); }
  void disconnect_all(v1::CloseReason reason, const std::string& detail);
  Participant* find(ClientId client_id);

  std::vector<Seat> without_player(std::vector<Seat> seats) const;
  bool is_empty() const { return participants_.empty(); }
  bool has_player_or_director() const;

  // Keeps a message for one client until the next flush. It is dropped if the client has gone.
  void reply(ClientId client_id, const v1::ServerMessage& message);

  // Keeps a player's note for the directors, or a director's for the players that it names.
  // Returns whether there is any such.
  bool route_note(const Participant& sender, const v1::Note& note);

  // Makes ready for each client its replies, the news and a snapshot. The first time, what it has
  // missed or else a recap stands for the news.
  // An audience's events are numbered whether or not anyone is there to hear them.
  void flush(const Battle& battle, std::span<const EncodedEvent> new_events,
             const JoinData& join_data, EventNumbers& next_numbers);

  // Sends a few megabytes of that. Unless it is more than a frame, each client gets it at one go.
  void send_some();
  bool is_sending() const { return !dispatches_.empty(); }

 private:
  struct Recipient {
    std::shared_ptr<Link> link;
    bool is_director = false;
    std::string before;  // Frames of its own, to go before the events.
    std::string after;
  };

  // Events and a snapshot, on their way to some of an audience one frame at a time.
  struct Dispatch {
    bool is_recap = false;
    std::uint64_t next_number = 0;
    std::string snapshot;
    std::vector<EventBytes> events;
    std::vector<Recipient> recipients;

    std::size_t events_framed = 0;
    std::string frame;
    std::size_t next_recipient = 0;  // Of that frame.
  };

  void flush_to(Audience audience, const Battle& battle, std::span<const EncodedEvent> new_events,
                const JoinData& join_data, std::uint64_t& next_number);
  std::size_t send_next();
  void send(const Recipient& recipient, std::string_view frames, std::string_view snapshot) const;

  const HostLimits limits_;
  std::map<ClientId, Participant> participants_;
  std::deque<Dispatch> dispatches_;
};

}  // namespace broadside
