#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "server/base/environment.hpp"
#include "server/base/match_state.hpp"

namespace broadside {

// Runs clients' tasks on an executor, one at a time and one of each client in turn. It is
// thread-safe, and may be destroyed while tasks wait.
class FairQueue {
 public:
  // The clients that have tasks waiting share this many places equally, but each gets one.
  static constexpr std::size_t waiting_max = 256;

  explicit FairQueue(Executor& executor);

  // Returns false if the client has used up its places.
  bool add(Identity client, std::function<void()> task);

 private:
  struct Waiting;
  std::shared_ptr<Waiting> waiting_;
};

}  // namespace broadside
