#include "server/cli/output/text_table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/cli/output/output.hpp"

namespace broadside {
namespace {

// A spreadsheet takes a cell for text if it starts with an apostrophe. In many locales it also
// starts a new cell at a semicolon, even within quotes that do not begin the line.
std::string csv_field(std::string_view text) {
  std::string field;
  bool may_start_cell = true;
  for (const char letter : text) {
    if (may_start_cell && std::string_view("=+-@").find(letter) != text.npos) field += '\'';
    if (letter == '"') field += '"';
    field += letter;
    may_start_cell = letter == ';' || (may_start_cell && (letter == ' ' || letter == '"'));
  }
  return field.find_first_of(",;\"") == field.npos ? field : '"' + field + '"';
}

std::string text_of(const Cell& cell, int decimals, bool is_csv) {
  constexpr int csv_decimals = 6;
  if (const auto* text = std::get_if<std::string>(&cell)) {
    return is_csv ? csv_field(printable(*text)) : printable(*text);
  }
  if (const auto* count = std::get_if<std::uint32_t>(&cell)) return std::to_string(*count);
  if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "true" : "false";
  const double value = std::get<double>(cell);
  if (std::isnan(value)) return is_csv ? "" : "-";
  return fmt::format("{:.{}f}", value, is_csv ? csv_decimals : decimals);
}

}  // namespace

void print_table(std::span<const Column> columns, TableFormat format) {
  const bool is_csv = format == TableFormat::csv;
  std::vector<std::string> lines(columns.front().cells.size() + 1);
  for (const Column& column : columns) {
    std::vector<std::string> texts{column.name};
    for (const Cell& cell : column.cells) texts.push_back(text_of(cell, column.decimals, is_csv));
    const std::size_t width = is_csv ? 0 : std::ranges::max(texts, {}, std::ranges::size).size();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (&column != &columns.front()) lines[i] += is_csv ? "," : "  ";
      lines[i] += fmt::format("{:>{}}", texts[i], width);
    }
  }
  for (const std::string& line : lines) print_line(line);
}

}  // namespace broadside
