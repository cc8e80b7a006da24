#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/charts.hpp"
#include "server/cli/output/json.hpp"
#include "server/cli/output/text_table.hpp"
#include "server/cli/tool_options.hpp"

namespace broadside {
namespace {

constexpr int round_rows_max = 20;

// Finer steps leave enough rows for the shells that fall short of the farthest.
constexpr int shared_rows_max = 40;

struct Arguments : ToolArguments {
  std::string shells;
  std::vector<double> elevations_deg;
  std::vector<double> ranges_m;
  FormatArguments format;
};

// The aligned table has no deck figure where the shell always ricochets. In CSV and JSON that
// column holds only numbers, and another gives the chance.
std::vector<Column> columns_of(std::span<const RangeTable> tables, bool is_aligned) {
  std::vector<RangeRow> rows;
  Column shells{"shell"};
  for (const RangeTable& table : tables) {
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    shells.cells.resize(rows.size(), table.shell);
  }
  const auto column = [&](const char* name, double RangeRow::*value, int decimals) {
    return column_of(name, decimals, rows, std::mem_fn(value));
  };
  const auto deck = [&](const RangeRow& row) {
    return is_aligned && row.always_ricochets_off_deck() ? Cell(std::string("ricochet"))
                                                         : Cell(row.deck_mm);
  };
  std::vector<Column> columns{column("elevation_deg", &RangeRow::elevation_deg, 2),
                              column("range_m", &RangeRow::range_m, 1),
                              column("time_s", &RangeRow::time_s, 2),
                              column("fall_deg", &RangeRow::fall_deg, 2),
                              column("speed_mps", &RangeRow::speed_mps, 1),
                              column("raw_mm", &RangeRow::raw_mm, 1),
                              column("belt_mm", &RangeRow::belt_mm, 1),
                              column_of("deck_mm", 1, rows, deck)};
  if (!is_aligned) {
    columns.push_back(column("deck_ricochet_chance", &RangeRow::deck_ricochet_chance, 2));
  }
  if (tables.size() > 1) columns.insert(columns.begin(), shells);
  return columns;
}

// All shells have the same ranges, as far as each carries. A range that none reaches is refused.
std::vector<RangeTable> tables_of(std::span<const ShellModel> shells, const Arguments& arguments) {
  const ShellModel& farthest = *std::ranges::max_element(shells, {}, reach_m);
  const bool asked = !arguments.elevations_deg.empty() || !arguments.ranges_m.empty();
  const int rows_max = shells.size() > 1 ? shared_rows_max : round_rows_max;
  const std::vector<double> ranges_m =
      asked ? arguments.ranges_m : round_ranges_m(reach_m(farthest), rows_max);
  std::vector<RangeTable> tables;
  for (const ShellModel& shell : shells) {
    tables.push_back({shell.type().name, rows_at_elevations(shell, arguments.elevations_deg)});
    const double limit_m = &shell == &farthest ? Box::endless : reach_m(shell);
    for (const double range_m : ranges_m) {
      if (range_m < limit_m) tables.back().rows.push_back(row_at_range(shell, range_m));
    }
  }
  return tables;
}

std::vector<std::uint32_t> load_listed(Library& library, const std::string& list,
                                       const Rules& rules) {
  try {
    return load_shells(library, list_entries("SHELL", list), rules);
  } catch (const InputError&) {
    // One shell's name may have a comma in it.
    if (list.find(',') == list.npos) throw;
    const std::exception_ptr error_of_list = std::current_exception();
    try {
      return load_shells(library, {&list, 1}, rules);
    } catch (const InputError&) {
      std::rethrow_exception(error_of_list);
    }
  }
}

std::string chart_of(std::span<const ShellModel> shells, const std::vector<RangeTable>& tables,
                     const Arguments& arguments) {
  std::vector<std::string> notes = override_notes(arguments);
  if (std::ranges::any_of(tables, [](const RangeTable& table) {
        return std::ranges::any_of(table.rows, &RangeRow::always_ricochets_off_deck);
      })) {
    notes.emplace_back("A deck curve leaves out the ranges at which the shell always ricochets.");
  }
  const std::string subject = shells.size() == 1 ? shell_title(shells.front().type())
                                                 : fmt::format("{} shells", shells.size());
  return table_chart(fmt::format("{}, {} rules", subject, arguments.rules), notes, tables);
}

void declare(Options& options, Arguments& arguments) {
  options.text({"SHELL", "",
                "A shell's name, or the path of a .toml file or of a .csv file of many; commas "
                "separate several"},
               arguments.shells);
  declare_tool(options, arguments);
  options.numbers({"--elevations-deg", "A,B,...", "A row for each elevation"},
                  arguments.elevations_deg, 0, 90);
  options.numbers({"--ranges-m", "A,B,...", "A row for each range; by default, round ones"},
                  arguments.ranges_m, 0, position_max_m);
  options.excludes("--elevations-deg");
  declare_format(options, arguments.format, "a chart");
}

ExitStatus run(const Arguments& arguments) {
  const Rules rules = rules_with(arguments.rules, arguments.content);
  Library library(arguments.content);
  std::vector<ShellModel> shells;
  std::vector<std::string> names;
  for (const std::uint32_t shell_type : load_listed(library, arguments.shells, rules)) {
    shells.emplace_back(library.catalog().shell_types[shell_type], rules);
    names.push_back(shells.back().type().name);
  }
  library.require_overrides_used();
  const std::vector<RangeTable> tables = tables_of(shells, arguments);
  if (arguments.format.svg) {
    print(chart_of(shells, tables, arguments));
  } else if (arguments.format.json) {
    Json json = names.size() == 1 ? Json{{"shell", names.front()}} : Json{{"shells", names}};
    json["rules"] = arguments.rules;
    json["set"] = arguments.content.overrides;
    json["rows"] = json_of(columns_of(tables, false));
    print_json(json);
  } else {
    const bool is_csv = arguments.format.csv;
    print_table(columns_of(tables, !is_csv), is_csv ? TableFormat::csv : TableFormat::aligned);
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand table_command() {
  return subcommand("table", "Print the range table of one shell or several, from and to sea level",
                    declare, run);
}

}  // namespace broadside
