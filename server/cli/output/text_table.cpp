#include "server/cli/output/text_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/cli/output/output.hpp"

namespace broadside {

void print_table(std::span<const NumberColumn> columns, TableFormat format) {
  constexpr int csv_decimals = 6;
  const bool is_csv = format == TableFormat::csv;
  std::vector<std::string> lines(columns.front().values.size() + 1);
  for (const NumberColumn& column : columns) {
    std::vector<std::string> cells{column.name};
    for (const double value : column.values)
      cells.push_back(fmt::format("{:.{}f}", value, is_csv ? csv_decimals : column.decimals));
    const std::size_t width = is_csv ? 0 : std::ranges::max(cells, {}, std::ranges::size).size();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (!lines[i].empty()) lines[i] += is_csv ? "," : "  ";
      lines[i] += fmt::format("{:>{}}", cells[i], width);
    }
  }
  for (const std::string& line : lines) print_line(line);
}

}  // namespace broadside
