#include "server/ops/admin.hpp"

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/journal/journal.hpp"

namespace broadside {
namespace {

constexpr std::uint32_t results_default = 100;
constexpr std::uint32_t results_max = 1000;
constexpr const char* json = "application/json";

HttpResponse no_results_page() {
  return {.status = 404, .body = "this server keeps no results; set data_dir\n"};
}

}  // namespace

HttpResponse health_page(const HostStatus& status) {
  if (!status.is_ticking) return {.status = 503, .body = "ticks have stopped\n"};
  return {.status = 200, .body = "ok\n"};
}

// A full server stays ready, so that its players can resume.
HttpResponse readiness_page(const HostStatus& status) {
  if (status.is_draining) return {.status = 503, .body = "draining\n"};
  return health_page(status);
}

HttpResponse latest_results_page(Journal* journal, const HttpRequest& request) {
  if (journal == nullptr) return no_results_page();
  const auto& query = request.query;
  const std::optional<std::uint32_t> wanted =
      query.contains("count") ? parse_number<std::uint32_t>(query.at("count")) : results_default;
  if (!wanted || *wanted < 1 || *wanted > results_max) {
    return {.status = 400,
            .body = fmt::format("count must be a whole number from 1 to {}\n", results_max)};
  }
  std::optional<MatchId> before_id;
  if (query.contains("before_match_id")) {
    before_id = parse_number<MatchId>(query.at("before_match_id"));
    if (!before_id) return {.status = 400, .body = "before_match_id must be a whole number\n"};
  }
  const std::vector<std::string> results = journal->latest_results(*wanted, before_id);
  return {200, json, fmt::format("{{\"results\":[{}]}}\n", fmt::join(results, ",\n"))};
}

HttpResponse result_page(Journal* journal, std::string_view match_id) {
  if (journal == nullptr) return no_results_page();
  const std::optional<MatchId> id = parse_number<MatchId>(match_id);
  if (!id) return {.status = 404, .body = "a match's id is a whole number, as in /results/7\n"};
  const std::optional<std::string> result = journal->find_result(*id);
  if (!result) return {.status = 404, .body = fmt::format("match {} has no result here\n", *id)};
  return {200, json, *result + '\n'};
}

}  // namespace broadside
