#pragma once

#include <deque>

#include "clients/cpp/client_link.hpp"
#include "clients/cpp/match_clock.hpp"
#include "clients/cpp/order_queue.hpp"
#include "proto/messages.hpp"

namespace broadside {

// Implements Client: tracks its place in a match, and resumes after a disconnection.
class ClientCore {
 public:
  ClientCore(Network& network, const Address& server, const std::string& player_name,
             Client::Handler handler, ClientOptions options);
  ClientCore(const ClientCore&) = delete;
  ClientCore& operator=(const ClientCore&) = delete;

  std::uint32_t give(v1::Order order);
  bool send(const v1::ClientMessage& message);
  std::optional<double> match_time_s() const;
  Client::Counts counts() const;
  bool is_away() const { return phase_ != Phase::connected; }
  const std::optional<std::string>& end() const { return link_.end(); }

 private:
  enum class Phase {
    connected,
    connecting,  // Waiting for the welcome.
    resuming,    // Waiting for the answer to the resume.
    rejoining,   // Waiting for the answer to a join that was sent again.
  };

  // A join or a leave is kept until it is answered, and any other request until it is sent.
  struct Request {
    enum class Kind { join, leave, other };
    Kind kind;
    std::string frame;
  };

  struct Membership {
    std::uint32_t match_id = 0;
    int role = 0;
    std::uint64_t epoch = 0;
    std::uint64_t next_event_number = 0;             // 0 until the first recap is complete.
    std::optional<std::uint64_t> recap_next_number;  // Set while more of a recap may follow.
    bool has_whole_recap = false;                    // Whether the latest recap is complete.
    bool ended = false;
    bool has_last_snapshot = false;  // Whether the snapshot after the ending has come.
    MatchClock clock;
    std::optional<double> stepped_time_s;  // Only in a stepped match.
  };

  void on_message(v1::ServerMessage& message);
  void on_drop(const std::string& cause);

  // Each returns whether to pass the message to the handler.
  bool handle(v1::ServerMessage& message);
  bool handle_in_match(v1::ServerMessage& message, Membership& match);
  bool handle_batch(v1::EventBatch& batch, Membership& match);
  bool handle_refusal(int refusal);

  void handle_joined(const v1::Joined& joined);
  void close_recap(Membership& match);
  void mark_answered(Request::Kind kind);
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
  // These are delivered only once the state is consistent, because the callback may use the client.
  std::deque<ClientNotice> notices_;

  Phase phase_ = Phase::connected;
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
