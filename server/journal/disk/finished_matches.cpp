#include "server/journal/disk/finished_matches.hpp"

#include "server/journal/disk/data_dir.hpp"

namespace broadside {

void FinishedMatches::load(Disk& disk) {
  const std::map<MatchId, Disk::FileInfo> replays = replays_folder.list(disk);
  std::set<MatchId> with_result;
  std::set<MatchId> with_recording;
  for (const auto& [id, entry] : results_folder.list(disk)) {
    with_result.insert(id);
    if (replays.contains(id)) with_recording.insert(id);
  }
  const std::scoped_lock lock(mutex_);
  with_result_.swap(with_result);
  with_recording_.swap(with_recording);
}

void FinishedMatches::add(MatchId id) {
  const std::scoped_lock lock(mutex_);
  with_result_.insert(id);
  with_recording_.insert(id);
}

std::size_t FinishedMatches::size() const {
  const std::scoped_lock lock(mutex_);
  return with_result_.size();
}

std::optional<MatchId> FinishedMatches::previous(With what, std::optional<MatchId> before) const {
  const std::scoped_lock lock(mutex_);
  const std::set<MatchId>& ids = what == With::result ? with_result_ : with_recording_;
  const auto end = before ? ids.lower_bound(*before) : ids.end();
  return end == ids.begin() ? std::nullopt : std::optional(*std::prev(end));
}

}  // namespace broadside
