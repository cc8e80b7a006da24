#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "proto/messages.hpp"
#include "server/base/transport.hpp"

namespace broadside {

// A revocable connection from one match to one client. After `detach`, nothing more from the match
// reaches the client, although the match learns of the departure only at its next tick.
class MatchChannel {
 public:
  using Disconnect = std::function<void(v1::CloseReason, const std::string& detail)>;

  // `disconnect` may be called on any thread, but never after `detach`.
  MatchChannel(std::shared_ptr<Link> link, Disconnect disconnect)
      : link_(std::move(link)), disconnect_(std::move(disconnect)) {}

  void send(std::string_view frames, std::string_view snapshot) {
    const std::scoped_lock lock(mutex_);
    if (link_) link_->send(frames, snapshot);
  }

  void send_burst(std::string_view frames, std::string_view snapshot,
                  std::size_t backlog_bytes_max) {
    const std::scoped_lock lock(mutex_);
    if (link_) link_->send_burst(frames, snapshot, backlog_bytes_max);
  }

  void send_shared(SharedBytes frames, std::size_t backlog_bytes_max) {
    const std::scoped_lock lock(mutex_);
    if (link_) link_->send_shared(std::move(frames), backlog_bytes_max);
  }

  bool has_queued_snapshot() {
    const std::scoped_lock lock(mutex_);
    return link_ && link_->has_queued_snapshot();
  }

  // Sends the client the reason, and closes its connection.
  void disconnect(v1::CloseReason reason, const std::string& detail) {
    const std::scoped_lock lock(mutex_);
    if (link_) disconnect_(reason, detail);
  }

  void detach() {
    const std::scoped_lock lock(mutex_);
    link_.reset();
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<Link> link_;
  const Disconnect disconnect_;
};

}  // namespace broadside
