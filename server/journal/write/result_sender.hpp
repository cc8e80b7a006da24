#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "server/base/environment.hpp"
#include "server/journal/disk/disk.hpp"

namespace broadside {

// Sends each result until the receiver accepts it. With a disk, pending results are kept in unsent/
// across restarts. Any thread may call it, and its executor must stop before it is destroyed.
class ResultSender {
 public:
  // At most this many results wait in memory, in about 50 MB. Later ones wait only on the disk.
  static constexpr std::size_t results_in_memory_max = 10'000;

  // Returns when the receiver has accepted the result, and throws otherwise. The key is the same
  // for every attempt with one result, and differs between matches and between servers.
  using Post = std::function<void(const std::string& result, const std::string& idempotency_key)>;

  struct Dependencies {
    Disk* disk;          // May be null.
    Executor& executor;  // One thread, which `post` may block.
    const Clock& clock;
    Log& log;
    Meter& meter;
  };

  ResultSender(Dependencies dependencies, Post post)
      : dependencies_(dependencies), post_(std::move(post)) {}

  // A result is added, then stored if possible, and then released for sending. Each step may be
  // repeated. Only `store` waits for the disk, and it throws DiskError.
  void add(MatchId id, const std::string& result);
  void store(MatchId id);
  void release(MatchId id);

  // Adds the results that an earlier server stored, and returns their ids. Throws DiskError.
  std::vector<MatchId> load();

  // For a server that is stopping: releases every result, and shortens the waits between attempts.
  void begin_stopping();

  // Stores the pending results, and returns whether all of them are on the disk.
  bool store_all();

  std::size_t waiting() const;

 private:
  struct PendingResult {
    std::string result;  // Empty if only the disk has it.
    bool is_stored = false;
    bool is_released = false;
  };

  std::vector<MatchId> waiting_ids() const;
  void schedule(double delay_s);
  void send_next(std::uint64_t generation);
  bool try_to_send(MatchId id, std::string result);
  void forget(MatchId id);

  const Dependencies dependencies_;
  const Post post_;

  std::mutex files_mutex_;  // Locked first. It keeps an accepted result from being stored again.
  mutable std::mutex mutex_;
  std::map<MatchId, PendingResult> pending_results_;
  std::deque<MatchId> queue_;     // Released results. The first is being sent, or is next.
  std::uint64_t generation_ = 0;  // Only the task that was scheduled last does anything.
  double backoff_s_ = 0;
  bool is_stopping_ = false;
  Instant next_warning_ = Instant::min();  // The executor's thread owns it.
};

}  // namespace broadside
