#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <string>

#include "server/base/transport.hpp"

namespace broadside {

// The send queue of one client. Matches fill it from their threads, and the connection drains it on
// its own. It may outlive the connection.
class Outbox final : public Link {
 public:
  enum class State {
    open,
    overflowed,  // The queue was dropped, and only the closing frame is still accepted.
    closed,
  };

  // Whole frames that have left the queue, in one of the two members.
  struct Batch {
    std::string own;
    SharedBytes shared;

    std::string_view bytes() const { return shared ? *shared : own; }
  };

  // One send may be of any size, but the outbox overflows if more than `bytes_max` is already
  // queued.
  explicit Outbox(std::size_t bytes_max) : bytes_max_(bytes_max) {}

  void send(std::string_view frames, std::string_view snapshot) override;
  void send_burst(std::string_view frames, std::string_view snapshot,
                  std::size_t backlog_bytes_max) override;
  void send_shared(SharedBytes frames, std::size_t backlog_bytes_max) override;
  bool has_queued_snapshot() const override;
  void close(std::string_view last_frame) override;

  void set_bytes_max(std::size_t bytes_max);

  // `alert` is called under the lock, on any thread, when the state changes or when bytes arrive
  // after an empty `take`.
  void set_alert(std::function<void()> alert);

  // Takes frames and a snapshot without blocking. Returns false if the writer must finish for it.
  using DirectWrite = std::function<bool(std::string_view, std::string_view)>;
  static constexpr std::size_t direct_bytes_max = std::size_t{32} * 1024;

  // A small send that follows an empty `take` goes to this function instead of the queue, under the
  // lock and on the sender's thread. That avoids waking another thread for each client.
  void set_direct_write(DirectWrite direct_write);

  // Replaces `batch` with the oldest part of the queue, which is all of it unless some is shared.
  State take(Batch& batch);

  State state() const;

 private:
  bool check_room(std::size_t backlog_bytes_max);
  void notify_writer();

  mutable std::mutex mutex_;
  std::size_t bytes_max_;
  State state_ = State::open;
  bool is_writer_idle_ = false;
  DirectWrite direct_write_;
  std::list<SharedBytes> earlier_;  // The parts of the queue that come before `bytes_`.
  std::size_t earlier_size_ = 0;
  std::string bytes_;
  std::size_t snapshot_at_ = 0;
  std::size_t snapshot_size_ = 0;
  std::size_t burst_bytes_max_ = 0;  // An empty `take` resets it.
  std::function<void()> alert_;
};

}  // namespace broadside
