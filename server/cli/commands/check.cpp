#include <cstdio>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/analysis/check/check_report.hpp"
#include "server/analysis/check/starter_ship.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output/output.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::string subject;
  std::optional<double> thickness_mm;
  std::optional<std::filesystem::path> starter;
  bool json = false;
  ContentSource content;
};

// Once a starter file is written, the report is on the ship that it makes.
ShipCheck start_ship(const Arguments& arguments, const ShipCheck& of_mesh) {
  write_starter_ship(*arguments.starter, arguments.subject, of_mesh);
  const auto placeholders =
      std::ranges::count(of_mesh.plates, ThicknessSource::none, &CheckedPlate::source);
  fmt::print(stderr, "Wrote {}.{}\n", printable(arguments.starter->string()),
             placeholders == 0
                 ? ""
                 : fmt::format(" Replace each placeholder of {} mm in it.", placeholder_mm));
  return check_ship(arguments.starter->string(), arguments.content, arguments.thickness_mm);
}

CheckReport check_subject(const Arguments& arguments) {
  if (!arguments.starter)
    return check_targets(arguments.subject, arguments.content, arguments.thickness_mm);
  return {{try_target(arguments.starter->string(), TargetKind::ship, [&] {
    if (!names_a_mesh(arguments.subject)) {
      throw InputError(fmt::format(
          "--write-ship makes a ship file for a mesh, and {} is not a mesh; name the mesh file",
          in_quotes(arguments.subject)));
    }
    return start_ship(arguments,
                      check_mesh(arguments.subject, arguments.content, arguments.thickness_mm));
  })}};
}

void declare(Options& options, Arguments& arguments) {
  options.text(
      {"TARGET", "", "A ship, shell or map by name or file, a mesh, a scenario or a directory"},
      arguments.subject);
  options.number({"--thickness-mm", "T", "The thickness of plates that have none"},
                 arguments.thickness_mm, thickness_range_mm.min, thickness_range_mm.max);
  options.text(
      {"--write-ship", "FILE", "Write a starter ship file for the mesh, unless FILE exists"},
      arguments.starter);
  options.flag("--json", "Print the report as one JSON object", arguments.json);
  declare_content_dir(options, arguments.content);
  declare_set(options, arguments.content);
}

ExitStatus run(const Arguments& arguments) {
  const CheckReport report = check_subject(arguments);
  if (arguments.json) print_line(check_as_json(report));
  if (!report.is_of_directory) {
    if (const auto* unusable = std::get_if<Unusable>(&report.targets.front().check))
      throw InputError(unusable->problems.front().message);
  }
  if (!arguments.json) print(check_as_text(report));
  return report.is_ok() ? ExitStatus::success : ExitStatus::failed;
}

}  // namespace

Subcommand check_command() {
  return subcommand("check",
                    "Report what a file or a directory loads as, and what is wrong with it",
                    declare, run);
}

}  // namespace broadside
