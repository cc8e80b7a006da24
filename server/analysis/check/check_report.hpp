#pragma once

#include <string>

#include "server/analysis/check/targets.hpp"

namespace broadside {

// Formats the report for a terminal. Each line ends in a line feed.
std::string check_as_text(const CheckReport& report);

// Formats the report as one JSON object on one line.
std::string check_as_json(const CheckReport& report);

}  // namespace broadside
