#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "server/host/lobby.hpp"
#include "server/host/queries.hpp"
#include "server/host/rate_limit.hpp"
#include "server/host/tap.hpp"

namespace broadside {

// One connection's side of the protocol, from its hello to its closing.
class Session final : public Inlet {
 public:
  // What all sessions share. It must outlive them.
  struct Context {
    HostSettings settings;
    v1::Welcome welcome;
    Lobby& lobby;
    Queries& queries;
    Environment environment;
  };

  Session(ClientId client_id, std::shared_ptr<Link> link, Rights rights, const Context& context);

  std::size_t message_bytes_max() const override;
  void receive(std::string_view bytes) override;
  void hang_up(Hangup cause) override;
  void disconnect() override;

  // Any thread may call this one.
  void close_unless_greeted();

 private:
  void greet(const v1::Hello& hello);
  void list(const v1::ListMatches& request);
  void create(const v1::CreateMatch& request);
  void join(const v1::Join& request);
  void leave();
  void submit(v1::Order order);
  void submit(v1::Note note);
  void answer(const v1::Ping& ping);
  void answer(const v1::Query& query);

  const HostLimits& limits() const { return context_.settings.limits; }
  std::shared_ptr<Room> running_room() const;
  void quit_room();
  void send(const v1::ServerMessage& message);
  void close(v1::CloseReason reason, const std::string& detail);

  const Context& context_;
  const ClientId client_id_;
  const std::shared_ptr<Link> link_;
  const Rights rights_;
  std::string name_;

  std::weak_ptr<Room> room_;
  std::shared_ptr<Tap> tap_;
  bool has_directed_ = false;  // It stays set: a batch may be on its way when the match ends.
  RateLimit query_rate_;
  std::atomic<bool> greeted_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace broadside
