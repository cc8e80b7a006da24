#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "server/host/audience.hpp"
#include "server/host/room_state.hpp"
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

  // Sends each client, at one go, its replies, the news (or a recap, the first time) and a
  // snapshot. An audience's events are numbered whether or not anyone is there to hear them.
  void flush(const Match& match, std::span<const Notice> news, const Briefing& briefing,
             EventNumbers& next_numbers);

 private:
  void flush_to(Audience audience, const Match& match, std::span<const Notice> news,
                const Briefing& briefing, std::uint64_t& next_number);
  void send(Member& member, std::string_view frames, std::string_view snapshot) const;

  const HostLimits limits_;
  std::map<ClientId, Member> members_;
};

}  // namespace broadside
