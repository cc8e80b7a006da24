#pragma once

#include <memory>
#include <optional>
#include <string>

#include "broadside/client.hpp"
#include "proto/framing.hpp"

namespace broadside {

// One connection after another to the same server, as the same client. It says hello, pings,
// notices silence and dials again. It knows nothing of matches.
class ClientLink final : private Stream::Reader {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void on_message(v1::ServerMessage& message) = 0;
    virtual void on_drop(const std::string& cause) = 0;  // Also for each try that fails.
  };

  // The options must outlive it.
  ClientLink(Network& network, Address server, std::string player_name,
             const ClientOptions& options, Owner& owner);

  // Between connections it goes nowhere.
  void write(std::string_view frame);
  void ping();

  // Hangs up, and dials again after a wait that grows with each try until `reset_backoff`.
  void drop(const std::string& cause);
  void reset_backoff();

  std::uint64_t bytes_received() const { return bytes_received_; }
  const std::optional<std::string>& end() const { return end_; }

 private:
  void on_bytes(std::string_view bytes) override;
  void on_end(std::string_view cause) override;

  template <class Work>
  void end_if_thrown(const Work& work);

  void dial();
  void redial();
  void try_later(const std::string& cause);
  void receive(std::string_view bytes);
  void receive(std::string_view bytes, v1::ServerMessage& message);
  void schedule_heartbeat();
  void heartbeat();
  void finish(std::string cause);

  Network& network_;
  const Address server_;
  const std::string player_name_;
  const ClientOptions& options_;
  Owner& owner_;

  std::optional<std::string> resume_key_;  // None until the first welcome.
  std::optional<std::string> end_;
  std::uint64_t bytes_received_ = 0;

  double heartbeat_s_;
  double silent_s_ = 0;  // Counted in beats, so that a pause of this process is not a silence.
  std::optional<double> give_up_at_s_;
  double backoff_s_ = 0;

  FrameReader frames_;
  std::unique_ptr<Timer> timer_;  // For the next beat, or else the next try.
  std::unique_ptr<Stream> stream_;
};

}  // namespace broadside
