#pragma once

#include "server/analysis/sweep/comparison.hpp"
#include "server/cli/output/text_table.hpp"

namespace broadside {

// Lays out the results of `compare`, which are by shell, ship, range and then angle. There are guns
// for each shell. The arguments must outlive it.
class CompareTable {
 public:
  CompareTable(std::span<const std::string> shells, std::span<const Guns> guns,
               std::span<const std::string> ships, std::span<const Comparison> results);

  // Returns every column, for CSV and JSON. docs/tools.md lists them.
  std::vector<Column> records() const;

  // Prints the main figures, and then their changes if there are any.
  void print_summary() const;

 private:
  struct Row {
    const std::string& shell;
    const Guns& guns;
    const std::string& ship;
    const Comparison& result;
  };

  std::vector<Column> keys() const;

  std::vector<Row> rows_;
};

}  // namespace broadside
