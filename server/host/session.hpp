#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "server/host/lobby.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {

// One connection's side of the protocol, from its hello to its closing.
class Session final : public Inlet {
 public:
  // What all sessions share. It must outlive them.
  struct Context {
    HostLimits limits;
    v1::Welcome welcome;
    Lobby& lobby;
    Log& log;
  };

  Session(ClientId client_id, std::shared_ptr<Link> link, const Context& context);

  std::size_t message_bytes_max() const override { return context_.limits.frame_bytes; }
  void receive(std::string_view bytes) override;
  void hang_up(Hangup cause) override;
  void disconnect() override;

  // Any thread may call this one.
  void close_unless_greeted();

 private:
  void greet(const v1::Hello& hello);
  void join(const v1::Join& request);
  void submit(v1::Order order);
  void answer(const v1::Ping& ping);

  std::shared_ptr<Room> running_room() const;
  void send(const v1::ServerMessage& message);
  void close(v1::CloseReason reason, const std::string& detail);

  const Context& context_;
  Guest guest_;
  Membership membership_;
  std::atomic<bool> greeted_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace broadside
