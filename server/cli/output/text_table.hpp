#pragma once

#include <span>
#include <string>
#include <vector>

namespace broadside {

// A heading and the numbers under it. It holds no user text, so CSV needs no quoting.
struct NumberColumn {
  std::string name;
  int decimals;  // The decimal places in the aligned table.
  std::vector<double> values;
};

enum class TableFormat { aligned, csv };

// The columns must be of one length.
void print_table(std::span<const NumberColumn> columns, TableFormat format);

}  // namespace broadside
