#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/host/audience.hpp"
#include "server/host/environment.hpp"
#include "server/host/transport.hpp"

namespace broadside {

// Who is listening to one match, and what they are sent at each flush. Events and snapshots are
// encoded once for each audience.
class Broadcast {
 public:
  // The past events that a newcomer needs. It is asked only if there is one.
  using Recap = std::function<std::vector<v1::Event>()>;

  void add(ClientId client_id, std::shared_ptr<Link> link, Audience audience);
  void remove(ClientId client_id);
  bool has_players() const;

  // Keeps a message for one client until the next flush. It is dropped if the client has gone.
  void reply(ClientId client_id, const v1::ServerMessage& message);

  // Sends each client, at one go, its replies, the news (or a recap, the first time) and a
  // snapshot.
  void flush(const Match& match, std::span<const v1::Event> news, const Recap& recap);

 private:
  struct Member {
    ClientId client_id;
    std::shared_ptr<Link> link;
    bool is_new = true;
    std::string frames;
  };

  struct Channel {
    std::uint64_t next_event_number = 1;
    std::vector<Member> members;

    bool has_newcomer() const;
    void flush(Audience audience, const Match& match, std::span<const v1::Event> news,
               std::span<const v1::Event> past);
  };

  std::array<Channel, team_count + 1> channels_;  // By Audience::team.
};

}  // namespace broadside
