
#include <fmt/format.h>

#include "server/analysis/sweep/immunity_zone.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/charts.hpp"
#include "server/cli/output/json.hpp"
#include "server/cli/output/progress_bar.hpp"
#include "server/cli/output/shot_json.hpp"
#include "server/cli/output/text_table.hpp"
#include "server/cli/tool_options.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

constexpr int round_ranges_max = 12;
constexpr unsigned threads_max = 1024;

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

// Named ships come first, so that a shell scatters alike whichever target it is tried on.
Scatter find_scatter(const Engagement& engagement, const Arguments& arguments) {
  Library named(arguments.content);
  named.add_all_named();
  const std::uint32_t shell_type = named.add_shell(arguments.shell);
  if (auto found = battery_scatter(named.catalog(), shell_type)) return *found;
  if (auto found = battery_scatter(*engagement.catalog, engagement.shell_type)) return *found;
  const std::array catalogs{&named.catalog(), engagement.catalog.get()};
  if (auto found = variant_scatter(catalogs, engagement.shell().type())) return *found;
  return typical_scatter(engagement.shell());
}

SweepPlan plan_of(const Engagement& engagement, const Arguments& arguments) {
  SweepPlan plan{arguments.ranges_m, arguments.angles_deg, arguments.shots,
                 find_scatter(engagement, arguments)};
  Dispersion& dispersion = plan.scatter.dispersion;
  dispersion.slope = arguments.slope.value_or(dispersion.slope);
  dispersion.base_m = arguments.base_m.value_or(dispersion.base_m);
  dispersion.sigma = arguments.sigma.value_or(dispersion.sigma);
  if (arguments.slope || arguments.base_m || arguments.sigma) {
    plan.scatter.source += ", changed by flags";
  }
  if (plan.ranges_m.empty()) {
    // The gun's full range is included. The shell's maximum range is not, because the aim point is
    // too high there.
    const double farthest_m = std::min(std::nextafter(plan.scatter.full_range_m, Box::endless),
                                       0.99 * reach_m(engagement.shell()));
    plan.ranges_m = round_ranges_m(farthest_m, round_ranges_max);
    if (plan.ranges_m.empty()) refuse_range(engagement.shell(), 1);
  }
  return plan;
}

std::string describe(const Scatter& scatter) {
  const Dispersion& dispersion = scatter.dispersion;
  return fmt::format("Dispersion of {}: {:g} × range + {:g} m, sigma {:g}, full range {:.0f} m",
                     scatter.source, dispersion.slope, dispersion.base_m, dispersion.sigma,
                     scatter.full_range_m);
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

std::vector<NumberColumn> columns_of(std::span<const SweepCell> cells, double share_scale) {
  std::vector<NumberColumn> columns;
  const auto add = [&](std::string_view name, int decimals, const auto& value_of) {
    columns.push_back({std::string(name), decimals});
    for (const SweepCell& cell : cells) columns.back().values.push_back(value_of(cell));
  };
  add("range_m", 0, [](const SweepCell& cell) { return cell.range_m; });
  add("angle_deg", 1, [](const SweepCell& cell) { return cell.angle_deg; });
  for (std::size_t i = 0; i < shot_outcome_names.size(); ++i) {
    add(shot_outcome_names.at(i), 1,
        [&](const SweepCell& cell) { return share_scale * cell.counts.share(i); });
  }
  add("mean_damage", 1, [](const SweepCell& cell) { return cell.counts.mean_damage(); });
  return columns;
}

Json band_json(const std::optional<ImmunityZone::Band>& band) {
  return band ? Json{{"from_m", band->from_m}, {"to_m", band->to_m}} : Json();
}

Json sweep_json(const Engagement& engagement, const SweepPlan& plan,
                std::span<const SweepCell> cells, const std::optional<ImmunityZone>& zone) {
  const Dispersion& dispersion = plan.scatter.dispersion;
  Json json = engagement_json(engagement);
  json["shots"] = plan.shots;
  json["dispersion"] = {{"slope", dispersion.slope},
                        {"base_m", dispersion.base_m},
                        {"sigma", dispersion.sigma},
                        {"full_range_m", plan.scatter.full_range_m}};
  json["immunity_zone"] = zone ? Json{{"angle_deg", zone->angle_deg},
                                      {"step_m", zone->step_m},
                                      {"direct", band_json(zone->direct)},
                                      {"total", band_json(zone->total)}}
                               : Json();
  json["rows"] = json_of(columns_of(cells, 1));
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
  options.number({"--threads", "N", "By default, one for each core"}, arguments.threads, 1,
                 threads_max);
  declare_format(options, arguments.format, "heat maps");
}

ExitStatus run(const Arguments& arguments) {
  const Engagement engagement = load_engagement(arguments);
  const SweepPlan plan = plan_of(engagement, arguments);
  const unsigned threads = arguments.threads.value_or(usable_cores());
  const std::vector<SweepCell> cells =
      sweep(engagement, plan, {threads, ProgressBar("Firing").listener()});
  if (arguments.format.csv) {
    print_message(describe(plan.scatter));
    print_table(columns_of(cells, 1), TableFormat::csv);
    return ExitStatus::success;
  }

  const auto zone =
      find_immunity_zone(engagement, plan.angles_deg.front(),
                         {threads, ProgressBar("Finding the immunity zone").listener()});
  if (arguments.format.json) {
    print_json(sweep_json(engagement, plan, cells, zone));
    return ExitStatus::success;
  }
  const std::array notes{
      fmt::format("{} shots at each range and angle, aimed at {}, seed {}", plan.shots,
                  point_text(engagement.aim_in_ship_m), arguments.seed),
      describe(plan.scatter), describe(zone)};
  if (arguments.format.svg) {
    print(sweep_chart(engagement_title(engagement), notes, plan, cells));
    return ExitStatus::success;
  }
  print(fmt::format("{}\n{}\n{}\nOutcomes are in % of the shots\n\n", engagement_title(engagement),
                    notes[0], notes[1]));
  print_table(columns_of(cells, 100), TableFormat::aligned);
  print_line("\n" + notes[2]);
  return ExitStatus::success;
}

}  // namespace

Subcommand sweep_command() {
  return subcommand("sweep", "Print the share of each outcome by range and angle", declare, run);
}

}  // namespace broadside
