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
  if (is_writer_idle_ && direct_write_ && frames.size() + snapshot.size() <= direct_bytes_max) {
    if (direct_write_(frames, snapshot)) return;
    frames = snapshot = {};
  }
  if (!check_room(backlog_bytes_max)) return;
  bytes_ += frames;
  if (!snapshot.empty()) {
    bytes_.erase(snapshot_at_, snapshot_size_);
    snapshot_at_ = bytes_.size();
    snapshot_size_ = snapshot.size();
    bytes_ += snapshot;
  }
  if (is_writer_idle_) notify_writer();
}

void Outbox::send_shared(SharedBytes frames, std::size_t backlog_bytes_max) {
  const std::scoped_lock lock(mutex_);
  if (state_ != State::open || frames->empty() || !check_room(backlog_bytes_max)) return;
  earlier_size_ += bytes_.size() + frames->size();
  if (!bytes_.empty()) earlier_.push_back(std::make_shared<std::string>(std::exchange(bytes_, {})));
  earlier_.push_back(std::move(frames));
  snapshot_at_ = snapshot_size_ = 0;
  if (is_writer_idle_) notify_writer();
}

// Returns false if the queue is over its limit, and is now dropped.
bool Outbox::check_room(std::size_t backlog_bytes_max) {
  burst_bytes_max_ = std::max(burst_bytes_max_, backlog_bytes_max);
  if (earlier_size_ + bytes_.size() <= std::max(bytes_max_, burst_bytes_max_)) return true;
  state_ = State::overflowed;
  bytes_ = std::string();
  earlier_.clear();
  earlier_size_ = 0;
  notify_writer();
  return false;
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

Outbox::State Outbox::take(Batch& batch) {
  batch.own.clear();
  batch.shared.reset();
  const std::scoped_lock lock(mutex_);
  if (earlier_.empty()) {
    batch.own.swap(bytes_);
    snapshot_at_ = snapshot_size_ = 0;
  } else {
    batch.shared = std::move(earlier_.front());
    earlier_.pop_front();
    earlier_size_ -= batch.shared->size();
  }
  is_writer_idle_ = batch.bytes().empty();
  if (is_writer_idle_) burst_bytes_max_ = 0;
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
