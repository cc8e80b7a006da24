#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

// The door between the host and whatever carries its bytes. Neither knows more of the other.
namespace broadside {

// The way out to one client. Any thread may call it, and no call waits or calls the host back.
class Link {
 public:
  virtual ~Link() = default;

  // Sends whole frames, in one write if it can. `frames` arrive in order or the link ends;
  // `snapshot` follows them, and takes the place of an earlier one that has not left yet.
  virtual void send(std::string_view frames, std::string_view snapshot) = 0;

  // The same, for frames of a size that may take even a good client a while. Until it has caught
  // up, this many bytes may wait, if that is more than usual.
  virtual void send_burst(std::string_view frames, std::string_view snapshot,
                          std::size_t /*backlog_bytes_max*/) {
    send(frames, snapshot);
  }

  // Sends what it holds and then this, and ends. Whatever it is given afterwards is dropped.
  virtual void close(std::string_view last_frame) = 0;
};

// Why a transport cannot go on with a client that is still there.
enum class Hangup {
  malformed_frame,
  not_binary,
  too_many_control_frames,
  frame_too_large,
  too_slow,
  too_many_connections,
  server_stopping
};

// The way in from one client. One thread at a time calls it.
class Receiver {
 public:
  virtual ~Receiver() = default;

  virtual std::size_t message_bytes_max() const = 0;
  virtual void receive(std::string_view message) = 0;

  // The client has answered the transport's own ping, so it is not idle.
  virtual void keep_alive() {}

  // Tells the client why, and closes its link.
  virtual void hang_up(Hangup cause) = 0;

  // The last call, however the connection ended.
  virtual void disconnect() = 0;
};

// Where a client is.
struct PeerInfo {
  std::string_view address;  // For the log.
  bool is_loopback = false;
};

class Service {
 public:
  virtual ~Service() = default;

  // Any thread may call it.
  virtual std::shared_ptr<Receiver> connect(std::shared_ptr<Link> link, PeerInfo remote) = 0;
};

}  // namespace broadside
