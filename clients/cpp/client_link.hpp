#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "broadside/client.hpp"
#include "clients/cpp/compact_decoder.hpp"
#include "clients/cpp/content_filter.hpp"
#include "proto/framing.hpp"

namespace broadside {

// Keeps one client connected to one server. It sends the hello and pings, detects timeouts and
// reconnects. It knows nothing of matches.
class ClientLink final : private Stream::Reader {
 public:
  struct Callbacks {
    std::function<void(v1::ServerMessage&)> on_message;
    std::function<void(const std::string& cause)> on_drop;  // Also called for each failed attempt.
  };

  // The options must outlive it.
  ClientLink(Network& network, Address server, std::string player_name,
             const ClientOptions& options, Callbacks callbacks);

  // A frame that is written while disconnected is discarded.
  void write(std::string_view frame);
  void ping();

  // Closes the connection, and reconnects after a delay that grows with each attempt until
  // `reset_backoff`.
  void drop(const std::string& cause);
  void reset_backoff();

  std::uint64_t bytes_received() const { return bytes_received_; }
  const std::optional<std::string>& end() const { return end_; }

 private:
  void on_bytes(std::string_view bytes) override;
  void on_end(std::string_view cause) override;

  template <class Work>
  void end_if_thrown(const Work& work);

  void connect();
  void reconnect();
  void schedule_reconnect(const std::string& cause);
  void receive(std::string_view bytes);
  void filter(v1::ServerMessage& message);
  void handle(v1::ServerMessage& message);
  void schedule_heartbeat();
  void heartbeat();
  void finish(std::string cause);

  Network& network_;
  const Address server_;
  const std::string player_name_;
  const ClientOptions& options_;
  const Callbacks callbacks_;

  std::optional<std::string> resume_key_;  // None until the first welcome.
  std::optional<std::string> end_;
  std::uint64_t bytes_received_ = 0;

  double heartbeat_s_;
  // It is counted in heartbeats, so that a pause of this process causes no timeout.
  double silent_s_ = 0;
  std::optional<double> give_up_at_s_;
  double backoff_s_ = 0;

  FrameReader frames_;
  CompactDecoder decoder_{{}, 0};         // Each welcome makes a new one.
  std::optional<ContentFilter> content_;  // Set if there is a cache.
  std::unique_ptr<Timer> timer_;          // For the next heartbeat or the next attempt to connect.
  std::unique_ptr<Stream> stream_;
};

}  // namespace broadside
