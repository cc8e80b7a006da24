#pragma once

#include <optional>
#include <string_view>

namespace broadside {

// Reads a spreadsheet cell as a number with this decimal mark, which is a point or a comma. It may
// have digits in groups of three, and a percent sign.
std::optional<double> read_sheet_number(std::string_view cell, char decimal_mark);

}  // namespace broadside
