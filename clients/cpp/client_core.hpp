#pragma once

#include <deque>

#include "clients/cpp/client_link.hpp"
#include "clients/cpp/match_clock.hpp"
#include "clients/cpp/order_queue.hpp"
#include "proto/messages.hpp"

namespace broadside {

// What is behind a Client: its place in a match, and its way back there after a drop.
class ClientCore final : private ClientLink::Owner {
 public:
  ClientCore(Network& network, const Address& server, const std::string& player_name,
             Client::Handler handler, ClientOptions options);

  std::uint32_t give(v1::Order order);
  bool send(const v1::ClientMessage& message);
  std::optional<double> match_time_s() const;
  Client::Counts counts() const;
  bool is_away() const { return phase_ != Phase::present; }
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
    bool has_last_snapshot = false;  // The last snapshot has come too.
    MatchClock clock;
    std::optional<double> stepped_time_s;  // Only in a stepped match.
  };

  void on_message(v1::ServerMessage& message) override;
  void on_drop(const std::string& cause) override;

  // Each says whether the message is for the handler.
  bool handle(v1::ServerMessage& message);
  bool handle_in_match(v1::ServerMessage& message, Membership& match);
  bool handle_batch(v1::EventBatch& batch, Membership& match);
  bool handle_refusal(int refusal);

  void handle_joined(const v1::Joined& joined);
  void close_recap(Membership& match);
  void answer(Request::Kind kind);
  bool awaits(Request::Kind kind) const;

  void resume_or_rejoin();
  void send_requests();
  void finish_reconnect(std::uint32_t last_received_order_id);
  void end_orders();
  void deliver_notices();

  Network& network_;
  Client::Handler handler_;
  const ClientOptions options_;
  Client::Counts counts_;
  // Told only once the client is in order, as the caller may use it.
  std::deque<ClientNotice> notices_;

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

v1::ClientMessage join_message(v1::Role role, std::uint32_t match_id);

}  // namespace broadside
