#pragma once

#include "server/analysis/shot/engagement.hpp"
#include "server/cli/command_line.hpp"
#include "server/content/library.hpp"

// The options that `shot`, `table` and `sweep` share.
namespace broadside {

struct ShellArguments {
  std::string shell;
  std::string rules{default_rules().ruleset->name};
  ContentSource content;
};

struct EngagementArguments : ShellArguments {
  std::string ship;
  std::vector<double> aim_m;
  std::uint32_t seed = 1;
};

struct FormatArguments {
  bool csv = false;
  bool svg = false;
  bool json = false;
};

void declare_shell(Options& options, ShellArguments& arguments);
void declare_engagement(Options& options, EngagementArguments& arguments);
void declare_format(Options& options, FormatArguments& arguments, const std::string& picture);

enum class Torpedoes { refused, allowed };

// Throws InputError.
Engagement load_engagement(const EngagementArguments& arguments,
                           Torpedoes torpedoes = Torpedoes::refused);

// Such as "iowa_ap (406 mm AP)".
std::string shell_title(const ShellType& type);

// Such as "iowa_ap (406 mm AP) against iowa, arcade rules".
std::string engagement_title(const Engagement& engagement);

// To the centimeter, as --aim-m takes it: "-16.50,1.00,0.00".
std::string point_text(Vec3 point_m);

}  // namespace broadside
