#pragma once

#include <vector>

#include "server/journal/write/archive.hpp"
#include "server/journal/write/content_store.hpp"

namespace broadside {

// Scans a data directory at startup: see Journal::recover. Work that the last server left undone
// for its finished matches is posted to the background strand.
std::vector<RecoveredMatch> recover_matches(JournalContext& context, Archive& archive,
                                            ContentStore& content, double recent_s);

}  // namespace broadside
