
#include <fmt/core.h>

#include "server/battle/commands/command_bounds.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/charts.hpp"
#include "server/cli/output/json.hpp"
#include "server/cli/output/text_table.hpp"
#include "server/cli/tool_options.hpp"

namespace broadside {
namespace {

constexpr int round_rows_max = 20;

struct Arguments : ShellArguments {
  std::vector<double> elevations_deg;
  std::vector<double> ranges_m;
  FormatArguments format;
};

std::vector<NumberColumn> columns_of(std::span<const RangeRow> rows) {
  const auto column = [&](const char* name, double RangeRow::*value, int decimals) {
    NumberColumn filled{name, decimals};
    for (const RangeRow& row : rows) filled.values.push_back(row.*value);
    return filled;
  };
  return {column("elevation_deg", &RangeRow::elevation_deg, 2),
          column("range_m", &RangeRow::range_m, 1),
          column("time_s", &RangeRow::time_s, 2),
          column("fall_deg", &RangeRow::fall_deg, 2),
          column("speed_mps", &RangeRow::speed_mps, 1),
          column("raw_mm", &RangeRow::raw_mm, 1),
          column("belt_mm", &RangeRow::belt_mm, 1),
          column("deck_mm", &RangeRow::deck_mm, 1)};
}

std::vector<RangeRow> rows_asked_for(const ShellModel& shell, const Arguments& arguments) {
  const bool asked = !arguments.elevations_deg.empty() || !arguments.ranges_m.empty();
  const std::vector<double> ranges_m =
      asked ? arguments.ranges_m : round_ranges_m(reach_m(shell), round_rows_max);
  std::vector<RangeRow> rows = rows_at_elevations(shell, arguments.elevations_deg);
  for (const double range_m : ranges_m) {
    rows.push_back(row_at_range(shell, range_m));
  }
  return rows;
}

void declare(Options& options, Arguments& arguments) {
  declare_shell(options, arguments);
  options.numbers({"--elevations-deg", "A,B,...", "A row for each elevation"},
                  arguments.elevations_deg, 0, 90);
  options.numbers({"--ranges-m", "A,B,...", "A row for each range; by default, round ones"},
                  arguments.ranges_m, 0, position_max_m);
  options.excludes("--elevations-deg");
  declare_format(options, arguments.format, "a chart");
}

ExitStatus run(const Arguments& arguments) {
  const Rules rules = *rules_named(arguments.rules);
  Library library(arguments.content);
  const std::uint32_t shell_type = library.add_shell(arguments.shell);
  library.require_figures(shell_type, *rules.ruleset);
  const ShellModel shell(library.catalog().shell_types[shell_type], rules);
  const std::vector<RangeRow> rows = rows_asked_for(shell, arguments);
  if (arguments.format.svg) {
    print(
        table_chart(fmt::format("{}, {} rules", shell_title(shell.type()), arguments.rules), rows));
  } else if (arguments.format.json) {
    print_json({{"shell", shell.type().name},
                {"rules", arguments.rules},
                {"rows", json_of(columns_of(rows))}});
  } else {
    print_table(columns_of(rows), arguments.format.csv ? TableFormat::csv : TableFormat::aligned);
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand table_command() {
  return subcommand("table", "Print a shell's range table, from and to sea level", declare, run);
}

}  // namespace broadside
