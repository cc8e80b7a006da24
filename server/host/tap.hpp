#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "server/host/transport.hpp"

namespace broadside {

// One match's way to one client. Once it is shut, nothing more of that match gets through, though
// the match learns only at its next tick that the client has left.
class Tap final : public Link {
 public:
  explicit Tap(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  void send(std::string_view frames, std::string_view snapshot) override {
    const std::scoped_lock lock(mutex_);
    if (link_) link_->send(frames, snapshot);
  }

  void send_burst(std::string_view frames, std::string_view snapshot,
                  std::size_t backlog_bytes_max) override {
    const std::scoped_lock lock(mutex_);
    if (link_) link_->send_burst(frames, snapshot, backlog_bytes_max);
  }

  void close(std::string_view last_frame) override {
    const std::scoped_lock lock(mutex_);
    if (link_) link_->close(last_frame);
  }

  void shut() {
    const std::scoped_lock lock(mutex_);
    link_.reset();
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<Link> link_;
};

}  // namespace broadside
