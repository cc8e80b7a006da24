#include "server/journal/read/results.hpp"

#include "server/journal/disk/data_dir.hpp"

namespace broadside {

std::vector<std::string> latest_results(Disk& disk, const FinishedMatches& finished,
                                        std::size_t count, std::optional<MatchId> before) {
  std::vector<std::string> results;
  while (results.size() < count) {
    before = finished.previous(FinishedMatches::With::result, before);
    if (!before) break;
    if (auto result = find_result(disk, *before)) results.push_back(std::move(*result));
  }
  return results;
}

std::optional<std::string> find_result(Disk& disk, MatchId id) {
  return read_line(disk, results_folder.path(id));
}

}  // namespace broadside
