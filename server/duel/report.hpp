#pragma once

#include <string>

#include "server/duel/statistics.hpp"

// Formats the figures of a duel of at least one match. docs/tools.md describes them.
namespace broadside {

std::string duel_text(const DuelStatistics& statistics, const Catalog& catalog);

// Returns one line, with no newline.
std::string duel_json(const DuelStatistics& statistics, const Catalog& catalog);

}  // namespace broadside
