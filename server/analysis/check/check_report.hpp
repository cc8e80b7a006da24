#pragma once

#include <string>

#include "server/analysis/check/ship_check.hpp"

namespace broadside {

// Formats the report for a terminal. Each line ends in a line feed.
std::string check_as_text(const ShipCheck& check);
std::string check_as_text(const MapCheck& check);

// Formats the report as one JSON object on one line.
std::string check_as_json(const ShipCheck& check);
std::string check_as_json(const MapCheck& check);

}  // namespace broadside
