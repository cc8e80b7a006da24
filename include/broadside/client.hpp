#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "broadside/network.hpp"

// The messages are in <broadside/v1/broadside.pb.h>.
namespace broadside::v1 {
class ClientMessage;
class Order;
class ServerMessage;
}  // namespace broadside::v1

namespace broadside {

// What a client has to say that is in no message from the server.
struct ClientNotice {
  enum class Kind {
    dropped,       // It is trying to come back. Lists, creations and queries under way are lost.
    resumed,       // It is back. In a match, the `joined` that follows says whether it is fresh.
    match_gone,    // Its match would not have it back. It is in none, and may join another.
    result_lost,   // The order may have been carried out, but its result may never come.
    order_unsent,  // The order was still waiting to go when its match was over.
  };

  Kind kind;
  std::uint32_t order_id = 0;
  std::string cause{};  // Of a drop, for people.
};

struct ClientOptions {
  // Asked at each connection, so that it can replace a token that has run out. If it throws a
  // std::exception on the way back from a drop, that try has failed, and another follows.
  std::function<std::string()> token{};

  // What holds for the client's handler holds for this.
  std::function<void(const ClientNotice&)> on_notice{};

  double give_up_s = 60;  // How long it tries to come back after a drop; 0 for not at all.
  double silence_s = 6;   // A connection that brings nothing for this long has dropped. Above 0.

  // Of orders, and of other messages, that wait while it is away. More are turned down.
  std::size_t waiting_max = 1024;
};

// A client of a server. It says hello, numbers orders, keeps the match's time, and hands every
// message on. It has no thread: its network drives it, and must outlive it.
//
//   TcpNetwork network;
//   Client client(network, {"127.0.0.1", 7400}, "Ada", [](const v1::ServerMessage& message) {…});
//   client.play();
//   while (!client.end()) network.run_for(0.1);
//
// After a drop it comes back by itself, so `welcome` and `joined` can come again. Unless that
// `joined` says RESUMPTION_CONTINUED, forget the match: a recap follows. Either way each numbered
// event is handed on once and in order, and no order is carried out twice. A first connection that
// fails is not tried again: the client ends.
class Client {
 public:
  // The message lasts only for the call, which may use the client, but must not destroy it or run
  // its network. If the call throws, the client ends, and the exception goes on into the network.
  using Handler = std::function<void(const v1::ServerMessage&)>;

  struct Counts {
    std::uint64_t bytes = 0;
    std::uint64_t events = 0;
    std::uint64_t lost_events = 0;     // Gaps in their numbers, as before a fresh state.
    std::uint64_t unknown_events = 0;  // Of kinds that only a newer schema has.
    std::uint64_t resumes = 0;         // Times that it came back after a drop.
  };

  // Throws std::invalid_argument for an option that cannot work, and what `token` or the network
  // throws.
  Client(Network& network, const Address& server, const std::string& player_name, Handler handler,
         ClientOptions options = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  // Each asks to join, and need not wait for the welcome. 0 or empty leaves it to the server.
  void play(std::uint32_t match_id = 0, std::uint32_t team = 0, const std::string& ship_class = {});
  void spectate(std::uint32_t match_id = 0);
  void direct(std::uint32_t match_id);

  // Gives a player's or a director's order the next id, and returns that; or returns 0 if the
  // client has ended or `waiting_max` orders are waiting.
  std::uint32_t give(v1::Order order);

  // For all else: to list, create and leave matches, and for queries and notes. It returns false
  // where `give` would return 0. An order is handed to `give`.
  bool send(const v1::ClientMessage& message);

  // None outside a match, and until a ping has been answered in it. In a stepped match it is the
  // time of the last snapshot.
  std::optional<double> match_time_s() const;

  Counts counts() const;

  // Whether it has dropped, and is not back yet.
  bool is_away() const;

  // Why the client is over for good, if it is: in the server's words, if it gave any.
  const std::optional<std::string>& end() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace broadside
