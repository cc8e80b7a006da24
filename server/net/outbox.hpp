#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "server/base/transport.hpp"

namespace broadside {

// The bytes that wait for one client. Matches fill it from their threads, and a connection empties
// it from its own. It may outlive the connection.
class Outbox final : public Link {
 public:
  enum class State {
    open,
    overflowed,  // It has dropped what it held, and takes nothing more but the last frame.
    closed,
  };

  // One send may be of any size, but none is taken while more than this waits.
  explicit Outbox(std::size_t bytes_max) : bytes_max_(bytes_max) {}

  void send(std::string_view frames, std::string_view snapshot) override;
  void send_burst(std::string_view frames, std::string_view snapshot,
                  std::size_t backlog_bytes_max) override;
  void close(std::string_view last_frame) override;

  void set_bytes_max(std::size_t bytes_max);

  // `alert` is called, under the lock and on any thread, when the state changes, and when bytes
  // come after a `take` that found none.
  void set_alert(std::function<void()> alert);

  // Writes some of two pieces of bytes at once, if it can, and returns how much.
  using DirectWrite = std::function<std::size_t(std::string_view, std::string_view)>;

  // In place of an alert, bytes that come after a `take` that found none are first offered to this,
  // under the lock and on the sender's thread. That spares waking another thread for each client.
  void set_direct_write(DirectWrite direct_write);

  // Replaces `bytes` with all that waits.
  State take(std::string& bytes);

  State state() const;

 private:
  void hold(std::string_view frames, std::string_view snapshot);
  void raise_alert();

  mutable std::mutex mutex_;
  std::size_t bytes_max_;
  State state_ = State::open;
  std::string bytes_;
  std::size_t begun_size_ = 0;  // So many end what the shortcut began, and are never dropped.
  std::size_t snapshot_at_ = 0;
  std::size_t snapshot_size_ = 0;
  std::size_t burst_bytes_max_ = 0;  // Until a `take` finds nothing.
  bool awaited_ = false;
  std::function<void()> alert_;
  DirectWrite direct_write_;
};

}  // namespace broadside
