#pragma once

#include <span>
#include <string>
#include <vector>

namespace broadside {

// A heading and the numbers under it. With no text of a user's in it, CSV needs no quoting.
struct NumberColumn {
  std::string name;
  int decimals;  // In the aligned table.
  std::vector<double> values;
};

// The columns must be of one length.
void print_aligned(std::span<const NumberColumn> columns);
void print_csv(std::span<const NumberColumn> columns);

}  // namespace broadside
