#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/base/room_state.hpp"
#include "server/host/audience.hpp"
#include "server/host/settings.hpp"
#include "server/host/transport.hpp"

namespace broadside {

// A client in a match.
struct Member {
  std::shared_ptr<Link> link;
  v1::Role role = v1::ROLE_SPECTATOR;
  SeatId seat_id = no_seat;
  Audience audience;
  std::uint32_t last_order_id = 0;  // A director's. A player's is kept by its seat.

  bool is_new = true;
  std::string replies;  // Frames that wait for the next flush.
};

// Who is listening to one match, and what they are sent at each flush. Frames of events and
// snapshots are made once for each audience.
class Broadcast {
 public:
  // What a newcomer needs. It is asked only if there is one.
  struct Briefing {
    std::function<v1::Joined(const Member&)> joined;
    std::function<std::span<const Notice>()> recap;
  };

  explicit Broadcast(const HostLimits& limits) : limits_(limits) {}

  void add(ClientId client_id, Member member) { members_[client_id] = std::move(member); }
  void remove(ClientId client_id) { members_.erase(client_id); }
  Member& at(ClientId client_id) { return members_.at(client_id); }

  bool is_empty() const { return members_.empty(); }
  bool has_player_or_director() const;

  // Keeps a message for one client until the next flush. It is dropped if the client has gone.
  void reply(ClientId client_id, const v1::ServerMessage& message);

  // Keeps a player's note for the directors, or a director's for the players that it names.
  // Returns whether there is any such.
  bool pass_on(const Member& sender, const v1::Note& note);

  // Makes ready for each client its replies, the news (or a recap, the first time) and a snapshot.
  // An audience's events are numbered whether or not anyone is there to hear them.
  void flush(const Match& match, std::span<const Notice> news, const Briefing& briefing,
             EventNumbers& next_numbers);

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
    std::vector<EncodedEvent> events;
    std::vector<Recipient> recipients;

    std::size_t events_framed = 0;
    std::string frame;
    std::size_t next_recipient = 0;  // Of that frame.
  };

  void flush_to(Audience audience, const Match& match, std::span<const Notice> news,
                const Briefing& briefing, std::uint64_t& next_number);
  std::size_t send_next();
  void send(const Recipient& recipient, std::string_view frames, std::string_view snapshot) const;

  const HostLimits limits_;
  std::map<ClientId, Member> members_;
  std::deque<Dispatch> dispatches_;
};

}  // namespace broadside
