#include "server/cli/output/text_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/cli/output/output.hpp"

namespace broadside {
namespace {

constexpr int csv_decimals = 6;

// A column's heading and values. In the aligned table they are padded to one width.
std::vector<std::string> cells_of(const NumberColumn& column, bool csv) {
  std::vector<std::string> cells{column.name};
  std::size_t width = column.name.size();
  for (const double value : column.values) {
    cells.push_back(fmt::format("{:.{}f}", value, csv ? csv_decimals : column.decimals));
    width = std::max(width, cells.back().size());
  }
  if (csv) return cells;
  for (std::string& cell : cells) cell.insert(0, width - cell.size(), ' ');
  return cells;
}

void print_columns(std::span<const NumberColumn> columns, bool csv) {
  std::vector<std::string> lines(columns.front().values.size() + 1);
  for (const NumberColumn& column : columns) {
    const std::vector<std::string> cells = cells_of(column, csv);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (!lines[i].empty()) lines[i] += csv ? "," : "  ";
      lines[i] += cells[i];
    }
  }
  for (const std::string& line : lines) print_line(line);
}

}  // namespace

void print_aligned(std::span<const NumberColumn> columns) { print_columns(columns, false); }

void print_csv(std::span<const NumberColumn> columns) { print_columns(columns, true); }

}  // namespace broadside
