#pragma once

#include <filesystem>

#include "server/analysis/shot/explain_shot.hpp"
#include "server/cli/tool_options.hpp"

namespace broadside {

// Writes a scenario that repeats a shot to the last bit, and expects what it did. Its paths are
// relative to it. Throws InputError.
void save_shot(const std::filesystem::path& file, const EngagementArguments& arguments,
               double angle_deg, const ShotExplanation& shot);

}  // namespace broadside
