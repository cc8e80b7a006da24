#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "server/host/lobby/lobby.hpp"
#include "server/host/session/rate_limit.hpp"

namespace broadside {

// The server's side of the protocol for one connection.
class Session final : public Receiver, public std::enable_shared_from_this<Session> {
 public:
  // The state that all sessions share. It must outlive them.
  struct Context {
    Lobby& lobby;
    Environment environment;
    std::atomic<std::size_t> clients = 0;
  };

  Session(ClientId client_id, std::shared_ptr<Link> link, bool is_loopback, Context& context);
  ~Session() override;

  std::size_t message_bytes_max() const override;
  void receive(std::string_view bytes) override;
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
  void submit(v1::Order order);
  void submit(v1::Note note);
  void answer(const v1::Ping& ping);
  void answer(const v1::Query& query);

  HostLimits limits() const { return context_.lobby.limits(); }
  Instant now() const { return context_.environment.clock.now(); }
  std::shared_ptr<Match> running_match() const;
  void leave_match(bool permanently);
  void send(const v1::ServerMessage& message);
  void close(v1::CloseReason reason, const std::string& detail);

  Context& context_;
  const ClientId client_id_;
  const std::shared_ptr<Link> link_;
  const bool is_loopback_;
  Credentials credentials_;
  std::weak_ptr<ContentSet> welcome_content_;
  bool wants_compact_ = false;

  std::weak_ptr<Match> match_;
  std::shared_ptr<MatchChannel> channel_;
  // It is never reset, because a large batch may be in transit when the match ends.
  bool has_directed_ = false;
  RateLimit message_rate_;
  RateLimit query_rate_;
  RateLimit resume_rate_;
  std::atomic<Instant> last_received_;
  std::atomic<bool> has_hello_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace broadside
