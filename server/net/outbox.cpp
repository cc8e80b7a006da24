#include "server/net/outbox.hpp"

#include <algorithm>
#include <utility>

namespace broadside {

void Outbox::send(std::string_view frames, std::string_view snapshot) {
  send_burst(frames, snapshot, 0);
}

void Outbox::send_burst(std::string_view frames, std::string_view snapshot,
                        std::size_t backlog_bytes_max) {
  const std::scoped_lock lock(mutex_);
  if (state_ != State::open) return;
  if (is_writer_idle_ && direct_write_) {
    const std::size_t sent = direct_write_(frames, snapshot);
    if (sent == frames.size() + snapshot.size()) return;
    if (sent > frames.size()) {  // A partly sent snapshot cannot be replaced.
      frames = std::exchange(snapshot, {}).substr(sent - frames.size());
    } else {
      frames.remove_prefix(sent);
    }
    if (sent > 0) partial_write_size_ = frames.size();
  }
  burst_bytes_max_ = std::max(burst_bytes_max_, backlog_bytes_max);
  hold(frames, snapshot);
}

void Outbox::hold(std::string_view frames, std::string_view snapshot) {
  if (bytes_.size() > std::max(bytes_max_, burst_bytes_max_)) {
    state_ = State::overflowed;
    bytes_.resize(partial_write_size_);
    notify_writer();
    return;
  }
  bytes_ += frames;
  if (!snapshot.empty()) {
    bytes_.erase(snapshot_at_, snapshot_size_);
    snapshot_at_ = bytes_.size();
    snapshot_size_ = snapshot.size();
    bytes_ += snapshot;
  }
  if (is_writer_idle_) notify_writer();
}

bool Outbox::has_queued_snapshot() const {
  const std::scoped_lock lock(mutex_);
  return snapshot_size_ > 0;
}

void Outbox::close(std::string_view last_frame) {
  const std::scoped_lock lock(mutex_);
  if (state_ == State::closed) return;
  state_ = State::closed;
  bytes_ += last_frame;
  notify_writer();
}

void Outbox::set_bytes_max(std::size_t bytes_max) {
  const std::scoped_lock lock(mutex_);
  bytes_max_ = bytes_max;
}

void Outbox::set_alert(std::function<void()> alert) {
  const std::scoped_lock lock(mutex_);
  alert_ = std::move(alert);
}

void Outbox::set_direct_write(DirectWrite direct_write) {
  const std::scoped_lock lock(mutex_);
  direct_write_ = std::move(direct_write);
}

Outbox::State Outbox::take(std::string& bytes) {
  bytes.clear();
  const std::scoped_lock lock(mutex_);
  bytes.swap(bytes_);
  partial_write_size_ = snapshot_at_ = snapshot_size_ = 0;
  is_writer_idle_ = bytes.empty();
  if (bytes.empty()) burst_bytes_max_ = 0;
  return state_;
}

Outbox::State Outbox::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void Outbox::notify_writer() {
  is_writer_idle_ = false;
  if (alert_) alert_();
}

}  // namespace broadside
