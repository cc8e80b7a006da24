#include "server/journal/write/retention.hpp"

#include <algorithm>

#include "server/journal/disk/data_dir.hpp"

namespace broadside {
namespace {

// Results are kept this long under any size limit, so that a poller can fetch them.
constexpr double result_days_min = 1;

double total_size(const std::map<MatchId, Disk::FileInfo>& files) {
  double bytes = 0;
  for (const auto& [id, entry] : files) bytes += static_cast<double>(entry.size);
  return bytes;
}

}  // namespace

// A match is finished once it has a result.
void apply_retention(JournalContext& context, const Retention& retention,
                     const std::function<void()>& store_id) {
  Disk& disk = context.disk;
  const std::map<MatchId, Disk::FileInfo> replays = replays_folder.list(disk);
  const std::map<MatchId, Disk::FileInfo> results = results_folder.list(disk);
  const std::map<MatchId, Disk::FileInfo> problems = problems_folder.list(disk);
  std::vector<std::pair<double, MatchId>> ages_in_days;
  for (const auto& [id, entry] : results) {
    if (problems.contains(id)) continue;
    ages_in_days.emplace_back((context.clock.unix_s() - entry.changed_unix_s) / 86'400, id);
  }
  std::ranges::stable_sort(ages_in_days, std::greater(), &std::pair<double, MatchId>::first);

  const auto is_too_old = [&](double days) { return days > retention.days.value_or(days); };
  const auto is_too_much = [&](double bytes) {
    return retention.gigabytes && bytes / 1e9 > *retention.gigabytes;
  };
  const auto remove = [&](const Folder& folder, MatchId id) {
    disk.remove(folder.path(id));
    ++context.progress;
    context.log.write(LogLevel::info, {id}, folder.path(id) + " is deleted, by the retention");
  };

  // Recordings go first, since that makes room on a full disk.
  double result_bytes = total_size(results);
  double all_bytes = result_bytes + total_size(replays);
  for (const auto& [days, id] : ages_in_days) {
    if (!is_too_old(days) && !is_too_much(all_bytes)) break;
    if (!replays.contains(id)) continue;
    remove_copies(disk, id);
    remove(replays_folder, id);
    all_bytes -= static_cast<double>(replays.at(id).size);
  }
  for (const auto& [days, id] : ages_in_days) {
    if (!is_too_old(days) && !(is_too_much(result_bytes) && days > result_days_min)) break;
    store_id();
    remove(results_folder, id);
    result_bytes -= static_cast<double>(results.at(id).size);
  }
}

}  // namespace broadside
