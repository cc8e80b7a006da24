#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace broadside {

// A double that is NaN stands for no value.
using Cell = std::variant<double, std::uint32_t, bool, std::string>;

// A heading and the cells under it.
struct Column {
  std::string name;
  int decimals;  // The decimal places in the aligned table.
  std::vector<Cell> cells;
};

// Makes a column with one cell for each row.
Column column_of(std::string name, int decimals, const auto& rows, const auto& cell_of) {
  Column column{std::move(name), decimals};
  for (const auto& row : rows) column.cells.emplace_back(cell_of(row));
  return column;
}

enum class TableFormat { aligned, csv };

// The columns must be of one length. Text is escaped, and in CSV it cannot become a formula.
void print_table(std::span<const Column> columns, TableFormat format);

}  // namespace broadside
