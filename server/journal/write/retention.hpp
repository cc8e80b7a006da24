#pragma once

#include <functional>

#include "server/journal/context.hpp"

namespace broadside {

// Deletes the finished matches that exceed the retention limits. It calls `store_id` before it
// deletes the last file that has a match's id. Throws DiskError.
void apply_retention(JournalContext& context, const Retention& retention,
                     const std::function<void()>& store_id);

}  // namespace broadside
