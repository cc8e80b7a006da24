#include <fmt/format.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/analysis/sweep/immunity_zone.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/charts.hpp"
#include "server/cli/output/json.hpp"
#include "server/cli/output/progress_bar.hpp"
#include "server/cli/output/shot_json.hpp"
#include "server/cli/output/text_table.hpp"
#include "server/cli/roster.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

constexpr int round_ranges_max = 12;

struct Arguments : EngagementArguments {
  std::vector<double> ranges_m;
  std::vector<double> angles_deg{0, 15, 30, 45, 60, 75, 90};
  std::uint32_t shots = 1000;
  std::optional<double> slope;
  std::optional<double> base_m;
  std::optional<double> sigma;
  std::optional<unsigned> threads;
  FormatArguments format;
};

Matchup load_matchup(const Arguments& arguments) {
  const Roster roster = load_roster(arguments, {&arguments.shell, 1}, {&arguments.ship, 1});
  if (roster.shell_types.size() > 1) {
    throw InputError(fmt::format("{} has {} shells, and a sweep takes one; use `broadside compare`",
                                 in_quotes(arguments.shell), roster.shell_types.size()));
  }
  Matchup matchup = roster.matchup(0, 0);
  matchup.engagement.aim_in_ship_m = arguments.aim_or(matchup.engagement.aim_in_ship_m);
  return matchup;
}

SweepPlan plan_of(const Engagement& engagement, const Guns& guns, const Arguments& arguments) {
  SweepPlan plan{arguments.ranges_m, arguments.angles_deg, arguments.shots, guns};
  Dispersion& dispersion = plan.guns.dispersion;
  dispersion.slope = arguments.slope.value_or(dispersion.slope);
  dispersion.base_m = arguments.base_m.value_or(dispersion.base_m);
  dispersion.sigma = arguments.sigma.value_or(dispersion.sigma);
  if (arguments.slope || arguments.base_m || arguments.sigma) {
    plan.guns.source += ", changed by flags";
  }
  if (plan.ranges_m.empty()) {
    // The gun's full range is included. The shell's maximum range is not, because the aim point is
    // too high there.
    const double farthest_m = std::min(std::nextafter(plan.guns.full_range_m, Box::endless),
                                       0.99 * reach_m(engagement.shell()));
    plan.ranges_m = round_ranges_m(farthest_m, round_ranges_max);
    if (plan.ranges_m.empty()) refuse_range(engagement.shell(), 1);
  }
  return plan;
}

std::string describe(const Guns& guns) {
  const Dispersion& dispersion = guns.dispersion;
  return fmt::format("Dispersion of {}: {:g} × range + {:g} m, sigma {:g}, full range {:.0f} m",
                     guns.source, dispersion.slope, dispersion.base_m, dispersion.sigma,
                     guns.full_range_m);
}

std::string describe(const std::optional<ImmunityZone::Band>& band) {
  if (!band) return "none";
  return band->from_m == band->to_m ? fmt::format("{:g} m", band->from_m)
                                    : fmt::format("{:g} to {:g} m", band->from_m, band->to_m);
}

std::string describe(const std::optional<ImmunityZone>& zone) {
  if (!zone) return "Immunity zone: the ship has no citadel, magazine or engine compartment";
  return fmt::format(
      "Immunity zone at {:g}°: {}; counting shells that dive: {} (under {:g}% citadel hits; tried "
      "every {:g} m up to {:g} m)",
      zone->angle_deg, describe(zone->direct), describe(zone->total), 100 * immune_share,
      zone->step_m, zone->farthest_m);
}

std::vector<Column> key_columns(std::span<const SweepCell> cells) {
  return {column_of("range_m", 0, cells, std::mem_fn(&SweepCell::range_m)),
          column_of("angle_deg", 1, cells, std::mem_fn(&SweepCell::angle_deg))};
}

void add_shares_of_shots(std::vector<Column>& columns, std::span<const SweepCell> cells,
                         double scale) {
  for (std::size_t i = 0; i < shot_outcome_names.size(); ++i) {
    columns.push_back(
        column_of(std::string(shot_outcome_names.at(i)), 1, cells,
                  [&](const SweepCell& cell) { return scale * cell.counts.share(i); }));
  }
  columns.push_back(column_of("mean_damage", 1, cells,
                              [](const SweepCell& cell) { return cell.counts.mean_damage(); }));
}

void add_shares_of_hits(std::vector<Column>& columns, std::span<const SweepCell> cells,
                        double scale, std::string_view suffix) {
  columns.push_back(column_of(
      "hit", 1, cells, [&](const SweepCell& cell) { return scale * cell.counts.hit_share(); }));
  for (std::size_t i = 0; i < hit_outcomes; ++i) {
    columns.push_back(
        column_of(fmt::format("{}{}", shot_outcome_names.at(i), suffix), 1, cells,
                  [&](const SweepCell& cell) { return scale * cell.counts.share_of_hits(i); }));
  }
}

// Programs read every cell as a number, so a missing band is given as from 0 to 0.
std::vector<Column> records_of(std::span<const SweepCell> cells,
                               const std::optional<ImmunityZone>& found) {
  std::vector<Column> columns = key_columns(cells);
  add_shares_of_shots(columns, cells, 1);
  add_shares_of_hits(columns, cells, 1, "_of_hits");
  const auto add = [&](const std::string& name, double value) {
    columns.push_back({"immunity_" + name, 0, std::vector<Cell>(cells.size(), value)});
  };
  const ImmunityZone zone = found.value_or(ImmunityZone{.angle_deg = cells.front().angle_deg});
  add("angle_deg", zone.angle_deg);
  add("step_m", zone.step_m);
  add("direct_from_m", zone.direct ? zone.direct->from_m : 0);
  add("direct_to_m", zone.direct ? zone.direct->to_m : 0);
  add("total_from_m", zone.total ? zone.total->from_m : 0);
  add("total_to_m", zone.total ? zone.total->to_m : 0);
  return columns;
}

void print_shares(std::span<const SweepCell> cells) {
  std::vector<Column> columns = key_columns(cells);
  add_shares_of_shots(columns, cells, 100);
  print_line("Outcomes are in % of the shots\n");
  print_table(columns, TableFormat::aligned);
  columns = key_columns(cells);
  add_shares_of_hits(columns, cells, 100, "");
  print_line("\nHits are in % of the shots, and outcomes in % of the hits\n");
  print_table(columns, TableFormat::aligned);
}

Json band_json(const std::optional<ImmunityZone::Band>& band) {
  return band ? Json{{"from_m", band->from_m}, {"to_m", band->to_m}} : Json();
}

Json sweep_json(const Engagement& engagement, const SweepPlan& plan,
                std::span<const SweepCell> cells, const std::optional<ImmunityZone>& zone) {
  const Dispersion& dispersion = plan.guns.dispersion;
  Json json = engagement_json(engagement);
  json["shots"] = plan.shots;
  json["dispersion"] = {{"slope", dispersion.slope},
                        {"base_m", dispersion.base_m},
                        {"sigma", dispersion.sigma},
                        {"full_range_m", plan.guns.full_range_m}};
  json["immunity_zone"] = zone ? Json{{"angle_deg", zone->angle_deg},
                                      {"step_m", zone->step_m},
                                      {"direct", band_json(zone->direct)},
                                      {"total", band_json(zone->total)}}
                               : Json();
  json["rows"] = json_of(records_of(cells, zone));
  return json;
}

void declare(Options& options, Arguments& arguments) {
  declare_engagement(options, arguments);
  options.numbers({"--ranges-m", "A,B,...", "By default, round ones within the gun's range"},
                  arguments.ranges_m, 1, position_max_m);
  options.numbers({"--angles-deg", "A,B,...",
                   "0 is broadside on and 90 bow on; by default every 15 between them. The "
                   "immunity zone is for the first"},
                  arguments.angles_deg, -180, 180);
  options.number({"--shots", "N", "At each range and angle"}, arguments.shots, 1, 1e9);
  options.number(
      {"--dispersion-slope", "K", "The ellipse's half width grows by this share of range"},
      arguments.slope, 0, 1);
  options.number({"--dispersion-base-m", "M", "A constant that is added to the half width"},
                 arguments.base_m, 0, 10'000);
  options.number({"--dispersion-sigma", "S", "The ellipse's edge, in standard deviations"},
                 arguments.sigma, 0.1, 100);
  declare_threads(options, arguments.threads);
  declare_format(options, arguments.format, "heat maps");
}

ExitStatus run(const Arguments& arguments) {
  const auto [engagement, guns] = load_matchup(arguments);
  const SweepPlan plan = plan_of(engagement, guns, arguments);
  const unsigned threads = arguments.threads.value_or(usable_cores());
  const std::vector<SweepCell> cells =
      sweep(engagement, plan, {threads, ProgressBar("Firing").listener()});
  const auto zone =
      find_immunity_zone(engagement, plan.angles_deg.front(),
                         {threads, ProgressBar("Finding the immunity zone").listener()});
  std::vector<std::string> notes = override_notes(arguments);
  notes.push_back(fmt::format("{} shots at each range and angle, aimed at {}, seed {}", plan.shots,
                              point_text(engagement.aim_in_ship_m), arguments.seed));
  notes.push_back(describe(plan.guns));
  if (arguments.format.csv) {
    print_message(describe(plan.guns));
    print_table(records_of(cells, zone), TableFormat::csv);
  } else if (arguments.format.json) {
    Json json = sweep_json(engagement, plan, cells, zone);
    json["set"] = arguments.content.overrides;
    print_json(json);
  } else if (arguments.format.svg) {
    notes.push_back(describe(zone));
    print(sweep_chart(engagement_title(engagement), notes, plan, cells, zone));
  } else {
    print_line(engagement_title(engagement));
    for (const std::string& note : notes) print_line(note);
    print_shares(cells);
    print_line("\n" + describe(zone));
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand sweep_command() {
  return subcommand("sweep", "Print the share of each outcome by range and angle", declare, run);
}

}  // namespace broadside
