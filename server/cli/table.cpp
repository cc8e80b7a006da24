#include <array>

#include <fmt/format.h>

#include "server/analysis/range_table.hpp"
#include "server/battle/commands.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::string shell;
  std::string rules{default_rules().ruleset->name};
  std::vector<double> elevations_deg;
  std::vector<double> ranges_m;
  bool csv = false;
  ContentSource content;
};

struct Column {
  std::string_view name;
  double RangeRow::*value;
  int decimals;  // In the aligned table.
};

constexpr auto columns = std::to_array<Column>({
    {"elevation_deg", &RangeRow::elevation_deg, 2},
    {"range_m", &RangeRow::range_m, 1},
    {"time_s", &RangeRow::time_s, 2},
    {"fall_deg", &RangeRow::fall_deg, 2},
    {"speed_mps", &RangeRow::speed_mps, 1},
    {"raw_mm", &RangeRow::raw_mm, 1},
    {"belt_mm", &RangeRow::belt_mm, 1},
    {"deck_mm", &RangeRow::deck_mm, 1},
});

constexpr int csv_decimals = 6;

// A column's heading and values. In the aligned table they are padded to one width.
std::vector<std::string> cells_of(const Column& column, std::span<const RangeRow> rows, bool csv) {
  std::vector<std::string> cells{std::string(column.name)};
  std::size_t width = column.name.size();
  for (const RangeRow& row : rows) {
    cells.push_back(
        fmt::format("{:.{}f}", row.*column.value, csv ? csv_decimals : column.decimals));
    width = std::max(width, cells.back().size());
  }
  if (csv) return cells;
  for (std::string& cell : cells) cell.insert(0, width - cell.size(), ' ');
  return cells;
}

void print_rows(std::span<const RangeRow> rows, bool csv) {
  std::vector<std::string> lines(rows.size() + 1);
  for (const Column& column : columns) {
    const std::vector<std::string> cells = cells_of(column, rows, csv);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (!lines[i].empty()) lines[i] += csv ? "," : "  ";
      lines[i] += cells[i];
    }
  }
  for (const std::string& line : lines) print_line(line);
}

std::vector<RangeRow> rows_asked_for(const ShellModel& shell, const Arguments& arguments) {
  const bool asked = !arguments.elevations_deg.empty() || !arguments.ranges_m.empty();
  const std::vector<double> ranges_m = asked ? arguments.ranges_m : round_ranges_m(shell);
  std::vector<RangeRow> rows;
  rows.reserve(arguments.elevations_deg.size() + ranges_m.size());
  for (const double elevation_deg : arguments.elevations_deg) {
    rows.push_back(row_at_elevation(shell, elevation_deg));
  }
  for (const double range_m : ranges_m) {
    rows.push_back(row_at_range(shell, range_m));
  }
  return rows;
}

void declare(Options& options, Arguments& arguments) {
  std::vector<std::string> rules;
  for (const Ruleset* ruleset : rulesets()) rules.emplace_back(ruleset->name);

  options.text({"SHELL", "", "A shell's name, or the path of its .toml file"}, arguments.shell);
  options.choice({"--rules", "NAME", "The ruleset"}, arguments.rules, rules);
  options.numbers({"--elevations-deg", "A,B,...", "A row for each elevation"},
                  arguments.elevations_deg, 0, 90);
  options.numbers({"--ranges-m", "A,B,...", "A row for each range; by default, round ones"},
                  arguments.ranges_m, 0, position_max_m);
  options.excludes("--elevations-deg");
  options.flag("--csv", "Print CSV", arguments.csv);
  declare_content_dir(options, arguments.content);
}

ExitStatus run(const Arguments& arguments) {
  const Rules rules = *rules_named(arguments.rules);
  Library library(arguments.content);
  const std::uint32_t shell_type = library.add_shell(arguments.shell);
  library.require_figures(shell_type, *rules.ruleset);
  const ShellModel shell(library.catalog().shell_types[shell_type], rules);
  print_rows(rows_asked_for(shell, arguments), arguments.csv);
  return ExitStatus::success;
}

}  // namespace

Subcommand table_command() {
  return subcommand("table", "Print a shell's range table, from and to sea level", declare, run);
}

}  // namespace broadside
