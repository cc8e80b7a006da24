#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "server/base/environment.hpp"
#include "server/journal/disk/finished_matches.hpp"

// The results of finished matches, each one JSON object on one line, with no newline. These read
// the disk, so they may wait, and may throw DiskError.
namespace broadside {

// Returns up to `count` results by falling match id, starting below `before` if that is given.
std::vector<std::string> latest_results(Disk& disk, const FinishedMatches& finished,
                                        std::size_t count, std::optional<MatchId> before);

std::optional<std::string> find_result(Disk& disk, MatchId id);

}  // namespace broadside
