#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "clients/cpp/client_link.hpp"
#include "clients/cpp/client_options.hpp"
#include "clients/cpp/match_clock.hpp"
#include "clients/cpp/order_queue.hpp"

namespace broadside {
namespace v1 {
class ClientMessage;
class EventBatch;
class Joined;
class Order;
}  // namespace v1

// A client of a server. It says hello, numbers orders, keeps the match's time, and hands every
// message on. It has no thread: its network drives it.
//
//   TcpNetwork network;
//   Client client(network, {"127.0.0.1", 7400}, "Ada", [](const v1::ServerMessage& message) {…});
//   client.play();
//   while (!client.end()) network.run_for(0.1);
//
// After a drop it comes back by itself, so `welcome` and `joined` can come again. Unless that
// `joined` says RESUMPTION_CONTINUED, forget the match: a recap follows. Either way each numbered
// event is handed on once and in order, and no order is carried out twice.
class Client final : private ClientLink::Owner {
 public:
  // The message lasts only for the call, which may use the client but must not destroy it.
  using Handler = std::function<void(const v1::ServerMessage&)>;

  struct Counts {
    std::uint64_t bytes = 0;
    std::uint64_t events = 0;
    std::uint64_t lost_events = 0;     // Gaps in their numbers, as before a fresh state.
    std::uint64_t unknown_events = 0;  // Of kinds that only a newer schema has.
    std::uint64_t resumes = 0;         // Times that it came back after a drop.
  };

  Client(Network& network, const Address& server, const std::string& player_name, Handler handler,
         ClientOptions options = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // Each asks to join, and need not wait for the welcome. 0 or empty leaves it to the server.
  void play(std::uint32_t match_id = 0, std::uint32_t team = 0, const std::string& ship_class = {});
  void spectate(std::uint32_t match_id = 0);
  void direct(std::uint32_t match_id);

  // Gives a player's or a director's order the next id, and returns that; or returns 0 if the
  // client has ended or `waiting_max` orders are waiting.
  std::uint32_t give(v1::Order order);

  // For all else: to list, create and leave matches, and for queries and notes. It returns false
  // where `give` would return 0.
  bool send(const v1::ClientMessage& message);

  // None outside a match, and until a ping has been answered in it. In a stepped match it is the
  // time of the last snapshot.
  std::optional<double> match_time_s() const;

  Counts counts() const;

  // Whether it has dropped, and is not back yet.
  bool away() const { return phase_ != Phase::present; }

  // Why the client is over for good, if it is: in the server's words, if it gave any.
  const std::optional<std::string>& end() const { return link_.end(); }

 private:
  enum class Phase {
    present,
    dialing,    // Until the welcome.
    resuming,   // Until its match answers.
    rejoining,  // Until a join is answered that the drop had left open.
  };

  // A join or a leave until it is answered, and anything else until it is sent.
  struct Request {
    enum class Kind { join, leave, other };
    Kind kind;
    std::string frame;
  };

  struct Membership {
    std::uint32_t match_id = 0;
    int role = 0;
    std::uint64_t epoch = 0;
    std::uint64_t next_event_number = 0;          // 0 until it has first had the whole state.
    std::optional<std::uint64_t> recap_leads_to;  // While a recap may have more to come.
    bool whole = false;                           // Whether it has had all of its last recap.
    bool ended = false;
    bool heard_out = false;  // The last snapshot has come too.
    MatchClock clock;
    std::optional<double> stepped_time_s;  // Only in a stepped match.
  };

  void on_message(v1::ServerMessage& message) override;
  void on_drop(const std::string& cause) override;

  // Each says whether the message is for the handler.
  bool note(v1::ServerMessage& message);
  bool note_in_match(v1::ServerMessage& message, Membership& match);
  bool note_batch(v1::EventBatch& batch, Membership& match);
  bool note_refusal(int refusal);

  void note_joined(const v1::Joined& joined);
  void close_recap(Membership& match);
  void answer(Request::Kind kind);
  bool awaits(Request::Kind kind) const;

  void find_way_back();
  void send_requests();
  void arrive(std::uint32_t last_received_order_id);
  void end_orders();
  void tell();

  Network& network_;
  Handler handler_;
  const ClientOptions options_;
  Counts counts_;
  std::deque<ClientNotice>
      notices_;  // Told only once the client is in order, as the caller may use it.

  Phase phase_ = Phase::present;
  std::optional<Membership> match_;
  std::deque<Request> requests_;
  std::uint32_t last_order_id_ = 0;
  std::uint32_t orders_per_tick_max_ = 0;
  double messages_per_s_max_ = 0;
  double tick_hz_ = 0;

  ClientLink link_;
  OrderQueue orders_{network_, link_};
};

}  // namespace broadside
