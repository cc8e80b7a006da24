#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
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

// A notice from the client library itself, rather than from the server.
struct ClientNotice {
  enum class Kind {
    dropped,       // It is reconnecting. Pending lists, creations and queries are lost.
    resumed,       // It has reconnected. In a match, the next `joined` says if it is fresh.
    match_gone,    // The resume was refused. The client is in no match, and may join one.
    result_lost,   // The order may have been carried out, but its result may never come.
    order_unsent,  // The order waited until its match ended, or a newer aim replaced it.
  };

  Kind kind;
  std::uint32_t order_id = 0;
  std::string cause{};  // The cause of a drop, as text.
};

using ContentCache = std::map<std::string, std::string>;  // A serialized v1::Content by its hash.

struct ClientOptions {
  // Called for each connection, so that it can replace an expired token. If it throws a
  // std::exception while the client is reconnecting, that attempt fails and another follows.
  std::function<std::string()> token{};

  // The rules for `Client::Handler` apply to this callback too.
  std::function<void(const ClientNotice&)> on_notice{};

  double give_up_s = 60;  // How long it tries to reconnect; 0 turns reconnecting off.
  double silence_s = 6;   // It reconnects if nothing arrives for this long. Must be above 0.

  // The most orders, and the most other messages, that may wait while it is disconnected. More are
  // refused.
  std::size_t waiting_max = 1024;

  // Events and snapshots travel in the compact encoding, which rounds their figures. Without it
  // they are exact, and take about ten times the bytes. A director always gets them exact.
  bool compact = true;

  // If it returns false for a compact snapshot's time, that snapshot is delivered without its
  // ships. A program that looks at few snapshots then saves most of the cost of decoding.
  std::function<bool(double time_s)> wants_ships{};

  // With a cache, the server sends only content that is not in it, and the client adds that. The
  // handler gets the same messages either way. Clients on one thread may share a cache, and a
  // program may keep it between runs.
  std::shared_ptr<ContentCache> content_cache{};
};

// A client of a Broadside server. It sends the hello, numbers orders, tracks match time, and passes
// every message to its handler. It has no thread: its network drives it, and must outlive it.
//
//   TcpNetwork network;
//   Client client(network, {"127.0.0.1", 7400}, "Ada", [](const v1::ServerMessage& message) {…});
//   client.play();
//   while (!client.end()) network.run_for(0.1);
//
// After a disconnection it reconnects by itself, so `welcome` and `joined` can come again. Unless
// that `joined` says RESUMPTION_CONTINUED, discard your state of the match, because a recap
// follows. Either way each numbered event is delivered once and in order, and no order is carried
// out twice. If the first connection fails, the client ends without retrying.
class Client {
 public:
  // The message is valid only during the call. The handler may use the client, but must not destroy
  // it or run its network. If it throws, the client ends and the exception propagates into the
  // network.
  using Handler = std::function<void(const v1::ServerMessage&)>;

  struct Counts {
    std::uint64_t bytes = 0;
    std::uint64_t events = 0;
    std::uint64_t lost_events = 0;     // Events that were skipped, as before a fresh state.
    std::uint64_t unknown_events = 0;  // Events of kinds that only a newer schema has.
    std::uint64_t resumes = 0;         // Successful reconnections.
  };

  // Throws std::invalid_argument for an option that cannot work, and what `token` or the network
  // throws.
  Client(Network& network, const Address& server, const std::string& player_name, Handler handler,
         ClientOptions options = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  // Each sends a join, and may be called before the welcome. 0 or empty means the server's default.
  void play(std::uint32_t match_id = 0, std::uint32_t team = 0, const std::string& ship_class = {});
  void spectate(std::uint32_t match_id = 0);
  void direct(std::uint32_t match_id);

  // Sends a player's or a director's order with the next id, and returns that id. Returns 0 if the
  // client has ended or `waiting_max` orders are waiting.
  std::uint32_t give(v1::Order order);

  // Sends any other message: lobby requests, queries and notes. Returns false where `give` would
  // return 0. An order is passed to `give`.
  bool send(const v1::ClientMessage& message);

  // Returns nothing outside a match, and until a ping has been answered in it. In a stepped match
  // it returns the time of the last snapshot.
  std::optional<double> match_time_s() const;

  Counts counts() const;

  // Whether the client is disconnected and trying to resume.
  bool is_away() const;

  // Why the client has ended permanently, if it has. It is the server's text if the server gave
  // any.
  const std::optional<std::string>& end() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
