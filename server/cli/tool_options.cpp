#include "server/cli/tool_options.hpp"

#include <limits>

#include <fmt/core.h>

#include "server/cli/content_options.hpp"
#include "server/content/rules_table.hpp"

namespace broadside {
namespace {

// This is far beyond any ship, and keeps the target within the positions that a scenario allows.
constexpr double aim_max_m = 100'000;

std::string_view label_of(ShellKind kind) {
  switch (kind) {
    case ShellKind::ap:
      return "AP";
    case ShellKind::he:
      return "HE";
    case ShellKind::sap:
      return "SAP";
    case ShellKind::torpedo:
      return "torpedo";
  }
  return {};
}

}  // namespace

void declare_shell(Options& options, ShellArguments& arguments) {
  options.text({"SHELL", "", "A shell's name, or the path of its .toml file"}, arguments.shell);
  options.choice({"--rules", "NAME", "The ruleset"}, arguments.rules, ruleset_names());
  declare_content_dir(options, arguments.content);
}

void declare_engagement(Options& options, EngagementArguments& arguments) {
  declare_shell(options, arguments);
  options.text({"SHIP", "", "The target's name, or the path of its .toml file"}, arguments.ship);
  options.point({"--aim-m", "X,Y,Z",
                 "The aim point in the ship's frame: to port, up, forward; by default amidships, "
                 "1 m above the waterline"},
                arguments.aim_m, aim_max_m);
  options.number({"--seed", "N", "The seed of all random outcomes"}, arguments.seed, 0,
                 std::numeric_limits<std::uint32_t>::max());
}

void declare_format(Options& options, FormatArguments& arguments, const std::string& picture) {
  options.flag("--csv", "Print CSV", arguments.csv);
  options.flag("--svg", "Print " + picture + " as SVG", arguments.svg);
  options.excludes("--csv");
  options.flag("--json", "Print one line of JSON", arguments.json);
  options.excludes("--csv");
  options.excludes("--svg");
}

Engagement load_engagement(const EngagementArguments& arguments, Torpedoes torpedoes) {
  const std::vector<double>& aim_m = arguments.aim_m;
  Engagement engagement{.settings = {.rules = *rules_named(arguments.rules)}};
  engagement.settings.seed = arguments.seed;

  // Load in the order that a scenario does, so that files with the same stem get the same names.
  Library library(arguments.content);
  engagement.ship_class = library.add_ship(arguments.ship);
  engagement.shell_type = library.add_shell(arguments.shell);
  const ShellKind kind = library.catalog().shell_types[engagement.shell_type].kind;
  if (kind != ShellKind::torpedo || torpedoes == Torpedoes::refused) {
    library.require_figures(engagement.shell_type, *engagement.settings.rules.ruleset);
  }
  engagement.catalog = std::make_shared<const Catalog>(library.catalog());
  engagement.aim_in_ship_m =
      aim_m.empty() ? amidships_m(engagement.ship()) : Vec3{aim_m[0], aim_m[1], aim_m[2]};
  return engagement;
}

std::string shell_title(const ShellType& type) {
  return fmt::format("{} ({:g} mm {})", type.name, type.caliber_mm, label_of(type.kind));
}

std::string engagement_title(const Engagement& engagement) {
  return fmt::format("{} against {}, {} rules",
                     shell_title(engagement.catalog->shell_types[engagement.shell_type]),
                     engagement.ship().name, engagement.settings.rules.ruleset->name);
}

std::string point_text(Vec3 point_m) {
  const auto rounded = [](double value_m) { return std::round(value_m * 100) / 100 + 0.0; };
  return fmt::format("{:.2f},{:.2f},{:.2f}", rounded(point_m.x), rounded(point_m.y),
                     rounded(point_m.z));
}

}  // namespace broadside
