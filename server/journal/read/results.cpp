#include "server/journal/read/results.hpp"

#include "server/journal/disk/data_dir.hpp"

namespace broadside {

std::vector<std::string> latest_results(Disk& disk, std::size_t count,
                                        std::optional<MatchId> before) {
  const std::map<MatchId, Disk::FileInfo> files = results_folder.list(disk);
  std::vector<std::string> results;
  const auto end = before ? files.lower_bound(*before) : files.end();
  for (auto file = std::reverse_iterator(end); file != files.rend() && results.size() < count;
       ++file) {
    if (auto result = find_result(disk, file->first)) results.push_back(std::move(*result));
  }
  return results;
}

std::optional<std::string> find_result(Disk& disk, MatchId id) {
  return read_line(disk, results_folder.path(id));
}

}  // namespace broadside
