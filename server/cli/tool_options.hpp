#pragma once

#include "server/analysis/shot/engagement.hpp"
#include "server/cli/command_line.hpp"
#include "server/content/library.hpp"

// The options that `shot`, `table`, `sweep` and `compare` share.
namespace broadside {

struct ToolArguments {
  std::string rules{default_rules().ruleset->name};
  ContentSource content;
  std::uint32_t seed = 1;
};

struct EngagementArguments : ToolArguments {
  std::string shell;
  std::string ship;
  std::vector<double> aim_m;

  Vec3 aim_or(Vec3 fallback_m) const {
    return aim_m.empty() ? fallback_m : Vec3{aim_m[0], aim_m[1], aim_m[2]};
  }
};

struct FormatArguments {
  bool csv = false;
  bool svg = false;
  bool json = false;
};

// Declares --rules, --content-dir and --set.
void declare_tool(Options& options, ToolArguments& arguments);
void declare_seed(Options& options, ToolArguments& arguments);
void declare_threads(Options& options, std::optional<unsigned>& threads);
void declare_engagement(Options& options, EngagementArguments& arguments);
void declare_format(Options& options, FormatArguments& arguments, const std::string& picture);

// Splits a list of names and paths at its commas, unless it is the path of one file. Throws
// InputError for an empty entry.
std::vector<std::string> list_entries(std::string_view option, const std::string& list);

// Returns the shells of these names, .toml files and .csv files, each once. Throws InputError.
std::vector<std::uint32_t> load_shells(Library& library, std::span<const std::string> entries,
                                       const Rules& rules);

// The shell may be a torpedo, and the aim point is left unset. Throws InputError.
Engagement load_engagement(const EngagementArguments& arguments);

// Returns a line for each --set, so that a result says what was changed.
std::vector<std::string> override_notes(const ToolArguments& arguments);

// Such as "iowa_ap (406 mm AP)".
std::string shell_title(const ShellType& type);

// Such as "iowa_ap (406 mm AP) against iowa, arcade rules".
std::string engagement_title(const Engagement& engagement);

// To the centimeter, as --aim-m takes it: "-16.50,1.00,0.00".
std::string point_text(Vec3 point_m);

}  // namespace broadside
