#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "server/host/lobby/lobby.hpp"
#include "server/host/queries/fair_queue.hpp"
#include "server/host/session/identity_limits.hpp"

namespace broadside {

// The server's side of the protocol for one connection.
class Session final : public Receiver, public std::enable_shared_from_this<Session> {
 public:
  // The state that all sessions share. It must outlive them.
  struct Context {
    Lobby& lobby;
    Environment environment;
    std::atomic<std::size_t> clients = 0;
    IdentityLimits identity_limits{};
    FairQueue quick_queries{environment.workers};
    FairQueue slow_queries{environment.slow_workers != nullptr ? *environment.slow_workers
                                                               : environment.workers};
  };

  Session(ClientId client_id, std::shared_ptr<Link> link, const PeerInfo& peer, Context& context);
  ~Session() override;

  std::size_t message_bytes_max() const override;
  void receive(std::string_view bytes, double waited_s) override;
  bool is_in_lockstep() const override { return is_in_lockstep_; }
  void keep_alive() override;
  void hang_up(Hangup cause) override;
  void disconnect() override;

  // Starts the timer that closes a silent client. Call it once, before any other method.
  void watch_for_timeout();

 private:
  void handle_hello(const v1::Hello& hello);
  void list(const v1::ListMatches& request);
  void create(const v1::CreateMatch& request);
  void join(const v1::Join& request);
  void leave();
  void submit(v1::Order order, Instant arrived_at);
  void submit(v1::Note note);
  void answer(const v1::Ping& ping);
  void answer(const v1::Query& query);
  void send_content(const v1::Query& query);

  HostLimits limits() const { return context_.lobby.limits(); }
  Instant now() const { return context_.environment.clock.now(); }
  bool allows(IdentityLimits::Kind kind, double count, double span_s = 1) const;
  std::shared_ptr<Match> running_match() const;
  void leave_match(bool permanently);
  void send(const v1::ServerMessage& message);
  void send_large(const v1::ServerMessage& message);
  void close_for_flood();
  void close(v1::CloseReason reason, const std::string& detail);

  Context& context_;
  const ClientId client_id_;
  const std::shared_ptr<Link> link_;
  const bool is_loopback_;
  const std::optional<IpAddress> network_;
  Credentials credentials_;
  std::weak_ptr<ContentSet> welcome_content_;
  bool wants_compact_ = false;
  bool omits_content_ = false;
  // The content of the welcome and of the last match, which the client may ask for.
  std::array<std::shared_ptr<const ContentBytes>, 2> offered_content_;

  std::weak_ptr<Match> match_;
  std::shared_ptr<MatchChannel> channel_;
  // It is never reset, because a large batch may be in transit when the match ends.
  bool has_directed_ = false;
  bool is_in_lockstep_ = false;
  SavingRateLimit message_rate_{now()};
  RateLimit content_rate_;
  std::atomic<Instant> last_received_;
  std::atomic<bool> has_hello_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace broadside
