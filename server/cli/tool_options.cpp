#include "server/cli/tool_options.hpp"

#include <limits>

#include <fmt/core.h>

#include "armor_meshes/checks/problems.hpp"
#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/cli/content_options.hpp"
#include "server/content/rules_table.hpp"

namespace broadside {
namespace {

// This is far beyond any ship, and keeps the target within the positions that a scenario allows.
constexpr double aim_max_m = 100'000;
constexpr unsigned threads_max = 1024;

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

void declare_tool(Options& options, ToolArguments& arguments) {
  options.choice({"--rules", "NAME", "The ruleset"}, arguments.rules, ruleset_names());
  declare_content_dir(options, arguments.content);
  declare_set(options, arguments.content);
}

void declare_seed(Options& options, ToolArguments& arguments) {
  options.number({"--seed", "N", "The seed of all random outcomes"}, arguments.seed, 0,
                 std::numeric_limits<std::uint32_t>::max());
}

void declare_threads(Options& options, std::optional<unsigned>& threads) {
  options.number({"--threads", "N", "By default, one for each core"}, threads, 1, threads_max);
}

void declare_engagement(Options& options, EngagementArguments& arguments) {
  options.text({"SHELL", "", "A shell's name, or the path of its .toml file"}, arguments.shell);
  declare_tool(options, arguments);
  options.text({"SHIP", "", "The target's name, or the path of its .toml file"}, arguments.ship);
  options.point({"--aim-m", "X,Y,Z",
                 "The aim point in the ship's frame: to port, up, forward; by default amidships, "
                 "1 m above the waterline"},
                arguments.aim_m, aim_max_m);
  declare_seed(options, arguments);
}

void declare_format(Options& options, FormatArguments& arguments, const std::string& picture) {
  options.flag("--csv", "Print CSV", arguments.csv);
  options.flag("--svg", "Print " + picture + " as SVG", arguments.svg);
  options.excludes("--csv");
  options.flag("--json", "Print one line of JSON", arguments.json);
  options.excludes("--csv");
  options.excludes("--svg");
}

std::vector<std::string> list_entries(std::string_view option, const std::string& list) {
  std::error_code error;
  if (std::filesystem::is_regular_file(list, error)) return {list};
  std::vector<std::string> entries;
  for (const std::string_view entry : split_at_commas(list)) {
    if (trimmed(entry).empty()) {
      throw InputError(fmt::format("{} has an empty entry in {}; put one comma between names",
                                   option, in_quotes(list)));
    }
    entries.emplace_back(trimmed(entry));
  }
  return entries;
}

std::vector<std::uint32_t> load_shells(Library& library, std::span<const std::string> entries,
                                       const Rules& rules) {
  std::vector<std::uint32_t> shell_types;
  for (const std::string& entry : entries) {
    for (const std::uint32_t shell_type : library.add_shells(entry)) {
      library.require_figures(shell_type, *rules.ruleset);
      if (std::ranges::count(shell_types, shell_type) == 0) shell_types.push_back(shell_type);
    }
  }
  return shell_types;
}

Engagement load_engagement(const EngagementArguments& arguments) {
  Engagement engagement{.settings = {.rules = rules_with(arguments.rules, arguments.content)}};
  engagement.settings.seed = arguments.seed;

  // Load in the order that a scenario does, so that files with the same stem get the same names.
  Library library(arguments.content);
  engagement.ship_class = library.add_ship(arguments.ship);
  engagement.shell_type = library.add_shell(arguments.shell);
  const ShellKind kind = library.catalog().shell_types[engagement.shell_type].kind;
  if (kind != ShellKind::torpedo) {
    library.require_figures(engagement.shell_type, *engagement.settings.rules.ruleset);
  }
  library.require_overrides_used();
  engagement.catalog = std::make_shared<const Catalog>(library.catalog());
  return engagement;
}

std::vector<std::string> override_notes(const ToolArguments& arguments) {
  std::vector<std::string> notes;
  notes.reserve(arguments.content.overrides.size());
  for (const std::string& text : arguments.content.overrides) {
    notes.push_back("With --set " + printable(text));
  }
  return notes;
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
  const Vec3 shown_m = rounded_point(point_m, 100);
  return fmt::format("{:.2f},{:.2f},{:.2f}", shown_m.x, shown_m.y, shown_m.z);
}

}  // namespace broadside
