#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/charts.hpp"
#include "server/cli/output/compare_table.hpp"
#include "server/cli/output/json.hpp"
#include "server/cli/output/progress_bar.hpp"
#include "server/cli/roster.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

constexpr double default_range_m = 10'000;

struct Arguments : ToolArguments {
  std::string shells;
  std::string ships;
  ComparisonPlan plan{.angles_deg = {0}, .shots = 2000};
  std::optional<unsigned> threads;
  FormatArguments format;
};

void declare(Options& options, Arguments& arguments) {
  options.text(
      {"--shells", "A,B,...",
       "Shells' names, or paths of .toml files or of .csv files of many; it must be given"},
      arguments.shells);
  options.text({"--ships", "A,B,...", "The targets' names or paths; it must be given"},
               arguments.ships);
  declare_tool(options, arguments);
  options.numbers({"--ranges-m", "A,B,...",
                   "By default 10000, or the shortest range of the guns if it is less"},
                  arguments.plan.ranges_m, 1, position_max_m);
  options.numbers({"--angles-deg", "A,B,...", "0 is broadside on and 90 bow on; by default 0"},
                  arguments.plan.angles_deg, -180, 180);
  options.number({"--shots", "N", "For each row"}, arguments.plan.shots, 2, 1e9);
  declare_seed(options, arguments);
  declare_threads(options, arguments.threads);
  declare_format(options, arguments.format, "heat maps");
}

double common_range_m(const Roster& roster) {
  double range_m = default_range_m;
  for (std::size_t shell = 0; shell < roster.guns.size(); ++shell) {
    const Matchup matchup = roster.matchup(shell, 0);
    // At the shell's maximum range, the aim point is too high.
    range_m = std::min({range_m, matchup.guns.full_range_m,
                        std::floor(0.99 * reach_m(matchup.engagement.shell()))});
  }
  return std::max(range_m, 1.0);
}

std::vector<Comparison> compare_all(const Roster& roster, const std::optional<Roster>& baseline,
                                    const ComparisonPlan& plan, unsigned threads) {
  const std::size_t ships = roster.ship_classes.size();
  const std::size_t pairs = roster.shell_types.size() * ships;
  const std::size_t rows = pairs * plan.ranges_m.size() * plan.angles_deg.size();
  if (rows > sweep_cells_max) {
    throw InputError(
        fmt::format("{} rows exceed the limit of {}; ask for fewer shells, ships, ranges or angles",
                    rows, sweep_cells_max));
  }
  ProgressBar progress("Firing");
  std::vector<Comparison> results;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    progress.show(static_cast<double>(pair) / static_cast<double>(pairs));
    std::optional<Matchup> before;
    if (baseline) before = baseline->matchup(pair / ships, pair % ships);
    std::ranges::copy(compare(roster.matchup(pair / ships, pair % ships), before, plan, threads),
                      std::back_inserter(results));
  }
  return results;
}

std::string describe(const Guns& guns) {
  return fmt::format("{} guns every {:g} s to {:.0f} m, as {}", guns.count, guns.reload_s,
                     guns.full_range_m, guns.source);
}

std::vector<std::string> notes_of(const Arguments& arguments, const Roster& roster,
                                  const std::optional<Roster>& baseline) {
  std::vector<std::string> notes = override_notes(arguments);
  notes.push_back(fmt::format("{} shots for each result, aimed amidships, seed {}",
                              arguments.plan.shots, arguments.seed));
  for (std::size_t i = 0; i < roster.guns.size(); ++i) {
    const std::string guns = describe(roster.guns[i]);
    notes.push_back(shell_title(roster.catalog->shell_types[roster.shell_types[i]]) + ": " + guns);
    if (baseline && describe(baseline->guns[i]) != guns) {
      notes.back() += "; without --set, " + describe(baseline->guns[i]);
    }
  }
  return notes;
}

ExitStatus run(const Arguments& arguments) {
  if (arguments.shells.empty() || arguments.ships.empty()) {
    throw InputError("--shells and --ships are required; see `broadside compare --help`");
  }
  const std::vector<std::string> shell_entries = list_entries("--shells", arguments.shells);
  const std::vector<std::string> ship_entries = list_entries("--ships", arguments.ships);
  const Roster roster = load_roster(arguments, shell_entries, ship_entries);
  std::optional<Roster> baseline;
  if (!arguments.content.overrides.empty()) {
    ToolArguments unchanged = static_cast<const ToolArguments&>(arguments);
    unchanged.content.overrides.clear();
    unchanged.content.on_warning = {};
    baseline = load_roster(unchanged, shell_entries, ship_entries);
  }
  ComparisonPlan plan = arguments.plan;
  if (plan.ranges_m.empty()) plan.ranges_m = {common_range_m(baseline ? *baseline : roster)};
  const std::vector<Comparison> results =
      compare_all(roster, baseline, plan, arguments.threads.value_or(usable_cores()));

  std::vector<std::string> shells;
  std::vector<std::string> ships;
  shells.reserve(roster.shell_types.size());
  ships.reserve(roster.ship_classes.size());
  for (const std::uint32_t type : roster.shell_types) {
    shells.push_back(roster.catalog->shell_types[type].name);
  }
  for (const std::uint32_t ship : roster.ship_classes) {
    ships.push_back(roster.catalog->ship_classes[ship].name);
  }
  const CompareTable table(shells, roster.guns, ships, results);
  const std::string title = fmt::format("Shells against ships, {} rules", arguments.rules);
  std::vector<std::string> notes = notes_of(arguments, roster, baseline);
  if (arguments.format.csv) {
    print_table(table.records(), TableFormat::csv);
  } else if (arguments.format.json) {
    print_json({{"shells", shells},
                {"ships", ships},
                {"rules", arguments.rules},
                {"seed", arguments.seed},
                {"shots", plan.shots},
                {"set", arguments.content.overrides},
                {"rows", json_of(table.records())}});
  } else if (arguments.format.svg) {
    notes.emplace_back("Each map has its own scale. A gray cell is out of range.");
    if (baseline) {
      notes.back() += " A change has a color only if it is over twice its standard error.";
    }
    print(compare_chart(title, notes, shells, ships, results));
  } else {
    print_line(title);
    for (const std::string& note : notes) print_line(note);
    table.print_summary();
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand compare_command() {
  return subcommand("compare", "Print hits and damage a minute for every shell against every ship",
                    declare, run);
}

}  // namespace broadside
