#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "clients/cpp/match_clock.hpp"
#include "clients/cpp/network.hpp"
#include "proto/framing.hpp"

namespace broadside {
namespace v1 {
class ClientMessage;
class EventBatch;
class Order;
class ServerMessage;
}  // namespace v1

// One connection to a server. It says hello, numbers orders, checks the numbers of events and keeps
// the match's time, and hands every message on. It has no thread: its network drives it.
//
//   TcpNetwork network;
//   Client client(network, {"127.0.0.1", 7400}, "Ada", [](const v1::ServerMessage& message) {…});
//   client.play();
//   while (!client.end()) network.run_for(0.1);
class Client final : private Stream::Reader {
 public:
  // The message lasts only for the call, which may use the client but must not destroy it.
  using Handler = std::function<void(const v1::ServerMessage&)>;

  struct Counts {
    std::uint64_t bytes = 0;
    std::uint64_t events = 0;
    std::uint64_t lost_events = 0;     // Gaps in their numbers.
    std::uint64_t unknown_events = 0;  // Of kinds that only a newer schema has.
  };

  Client(Network& network, const Address& server, const std::string& player_name, Handler handler);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // Each asks to join, and need not wait for the welcome. 0 or empty leaves it to the server.
  void play(std::uint32_t match_id = 0, std::uint32_t team = 0, const std::string& ship_class = {});
  void spectate(std::uint32_t match_id = 0);
  void direct(std::uint32_t match_id);

  // Gives a player's or a director's order the next id, and returns that.
  std::uint32_t give(v1::Order order);

  // For all else: to list, create and leave matches, and for queries and notes.
  void send(const v1::ClientMessage& message);

  // None outside a match, and until a ping has been answered in it. In a stepped match it is the
  // time of the last snapshot.
  std::optional<double> match_time_s() const;

  const Counts& counts() const { return counts_; }

  // Why the connection is over, if it is: in the server's words, if it gave any.
  const std::optional<std::string>& end() const { return end_; }

 private:
  void on_bytes(std::string_view bytes) override;
  void on_end(std::string_view cause) override;

  void receive(std::string_view bytes);
  void note(const v1::ServerMessage& message);
  void count(const v1::EventBatch& batch);
  void ping_if_due();
  void enter(std::uint32_t match_id, bool stepped);

  Network& network_;
  Handler handler_;
  FrameReader frames_;
  Counts counts_;
  std::optional<std::string> end_;

  std::uint32_t match_id_ = 0;
  std::uint32_t last_order_id_ = 0;
  std::uint64_t next_event_number_ = 1;
  MatchClock clock_;
  double next_ping_s_ = 0;
  std::optional<double> stepped_time_s_;  // Only in a stepped match.

  std::unique_ptr<Stream> stream_;
};

}  // namespace broadside
