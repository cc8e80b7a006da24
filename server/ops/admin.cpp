#include "server/ops/admin.hpp"

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/journal/read/results.hpp"

namespace broadside {
namespace {

constexpr std::uint32_t results_default = 100;
constexpr std::uint32_t results_max = 1000;
constexpr std::string_view json = "application/json";

AdminPage no_results_page() { return {404, "this server keeps no results; set data_dir\n"}; }

}  // namespace

AdminPage health_page(const HostStatus& status) {
  if (!status.is_ticking) return {503, "ticks have stopped\n"};
  return {200, "ok\n"};
}

// A full server stays ready, so that its players can resume.
AdminPage readiness_page(const HostStatus& status) {
  if (status.is_draining) return {503, "draining\n"};
  return health_page(status);
}

AdminPage latest_results_page(Disk* disk, std::optional<std::string_view> count,
                              std::optional<std::string_view> before) {
  if (disk == nullptr) return no_results_page();
  const std::optional<std::uint32_t> wanted =
      count ? parse_number<std::uint32_t>(*count) : results_default;
  if (!wanted || *wanted < 1 || *wanted > results_max) {
    return {400, fmt::format("count must be a whole number from 1 to {}\n", results_max)};
  }
  const std::optional<MatchId> before_id = before ? parse_number<MatchId>(*before) : std::nullopt;
  if (before && !before_id) return {400, "before_match_id must be a whole number\n"};
  const std::vector<std::string> results = latest_results(*disk, *wanted, before_id);
  return {200, fmt::format("{{\"results\":[{}]}}\n", fmt::join(results, ",\n")), json};
}

AdminPage result_page(Disk* disk, std::string_view match_id) {
  if (disk == nullptr) return no_results_page();
  const std::optional<MatchId> id = parse_number<MatchId>(match_id);
  if (!id) return {404, "a match's id is a whole number, as in /results/7\n"};
  const std::optional<std::string> result = find_result(*disk, *id);
  if (!result) return {404, fmt::format("match {} has no result here\n", *id)};
  return {200, *result + '\n', json};
}

}  // namespace broadside
