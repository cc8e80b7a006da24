#pragma once

#include <mutex>
#include <optional>
#include <set>

#include "server/base/environment.hpp"
#include "server/journal/disk/disk.hpp"

namespace broadside {

// The ids of the finished matches in a data directory, so that a page of them costs the same
// however many there are. A listed file may have been deleted since. Any thread may call it.
class FinishedMatches {
 public:
  enum class With { result, recording };  // A match with a recording has a result too.

  // Replaces the ids with those on the disk. Throws DiskError.
  void load(Disk& disk);
  void add(MatchId id);

  std::size_t size() const;

  // Returns the highest id, or the highest below `before`.
  std::optional<MatchId> previous(With what, std::optional<MatchId> before) const;

 private:
  mutable std::mutex mutex_;
  std::set<MatchId> with_result_;
  std::set<MatchId> with_recording_;
};

}  // namespace broadside
