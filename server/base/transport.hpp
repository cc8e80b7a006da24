#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// The interfaces between the host and the transports that carry its messages.
namespace broadside {

using SharedBytes = std::shared_ptr<const std::string>;
using IpAddress = std::array<std::uint8_t, 16>;  // IPv4 addresses are mapped: ::ffff:a.b.c.d.

// Sends to one client. It is thread-safe, never blocks, and never calls back into the host.
class Link {
 public:
  virtual ~Link() = default;

  // Sends whole frames, in one write if possible. `frames` arrive in order, or the link closes.
  // `snapshot` follows them, and replaces an earlier snapshot that is still queued.
  virtual void send(std::string_view frames, std::string_view snapshot) = 0;

  // Sends frames that may take even a fast client a while to read. Until the client catches up, the
  // queue may grow to `backlog_bytes_max` if that exceeds the usual limit.
  virtual void send_burst(std::string_view frames, std::string_view snapshot,
                          std::size_t /*backlog_bytes_max*/) {
    send(frames, snapshot);
  }

  // Sends a burst whose bytes clients share. NOLINTNEXTLINE(performance-unnecessary-value-param)
  virtual void send_shared(SharedBytes frames, std::size_t backlog_bytes_max) {
    send_burst(*frames, {}, backlog_bytes_max);
  }

  // Whether the next snapshot may replace one. Once false, it stays so until the next snapshot.
  virtual bool has_queued_snapshot() const { return false; }

  // Sends the queued data and `last_frame`, then closes. Later sends are dropped.
  virtual void close(std::string_view last_frame) = 0;
};

// Why a transport must close a client that is still connected.
enum class Hangup {
  malformed_frame,
  not_binary,
  too_many_control_frames,
  frame_too_large,
  too_slow,
  too_many_connections,
  server_stopping
};

// Receives from one client. Only one thread at a time may call it.
class Receiver {
 public:
  virtual ~Receiver() = default;

  virtual std::size_t message_bytes_max() const = 0;

  // `waited_s` is how long the message has waited for the transport's thread.
  virtual void receive(std::string_view message, double waited_s = 0) = 0;

  // Whether the client waits for each answer before it goes on, so that any delay slows it down.
  virtual bool is_in_lockstep() const { return false; }

  // Called when the client answers a transport-level ping, which shows that it is not idle.
  virtual void keep_alive() {}

  // Sends the client the reason, and closes its link.
  virtual void hang_up(Hangup cause) = 0;

  // Called last, however the connection ended.
  virtual void disconnect() = 0;
};

// The network address of a client.
struct PeerInfo {
  std::string_view address;  // Used only in the log.
  bool is_loopback = false;
  std::optional<IpAddress> network{};  // What the limits of an address count it under, if they do.
};

class Service {
 public:
  virtual ~Service() = default;

  // This is thread-safe.
  virtual std::shared_ptr<Receiver> connect(std::shared_ptr<Link> link, PeerInfo remote) = 0;
};

}  // namespace broadside
