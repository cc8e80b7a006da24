#pragma once

#include <atomic>
#include <map>
#include <string>

#include "server/journal/workshop.hpp"

namespace broadside {

// What becomes of recordings once they are written: results, compression and retention. Any thread
// may call it, and the work is done among the chores. Each step can be done again after a crash.
class Archive {
 public:
  Archive(Workshop& workshop, Retention retention) : workshop_(workshop), retention_(retention) {}

  // Takes note of the ids in the data directory. It waits for the disk.
  void read_ids();
  void note_id(MatchId id);
  MatchId last_id() const { return last_id_; }

  void sync_later(MatchId id);
  void finish_later(MatchId id, std::string result);
  void compress_later(MatchId id);
  void thin_later();

  // A result that the disk refuses is kept, and is tried again by this and at each later finish.
  void retry_results_later();
  std::size_t unwritten_results() const { return unwritten_count_; }

 private:
  void write_results();
  void sync(MatchId id);
  void compress(MatchId id);
  void store_last_id();
  void thin();

  Workshop& workshop_;
  const Retention retention_;
  std::atomic<MatchId> last_id_ = 0;
  std::atomic<MatchId> stored_id_ = 0;
  std::atomic<bool> is_thinning_due_ = false;
  std::map<MatchId, std::string> unwritten_;  // The chores' alone.
  std::atomic<std::size_t> unwritten_count_ = 0;
  std::atomic<bool> is_retry_due_ = false;
};

}  // namespace broadside
