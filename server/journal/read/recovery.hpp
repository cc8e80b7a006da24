#pragma once

#include <vector>

#include "server/journal/write/archive.hpp"
#include "server/journal/write/content_store.hpp"

namespace broadside {

// Goes through a data directory as a server starts: see Journal::recover. It leaves to the chores
// whatever the last server had yet to do for its finished matches.
std::vector<RecoveredMatch> recover_matches(JournalContext& context, Archive& archive,
                                            ContentStore& content, double recent_s);

}  // namespace broadside
