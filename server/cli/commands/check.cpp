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

ShipCheck check_subject(const Arguments& arguments) {
  if (names_a_mesh(arguments.subject)) {
    ShipCheck check = check_mesh(arguments.subject, arguments.content, arguments.thickness_mm);
    return arguments.starter ? start_ship(arguments, check) : check;
  }
  if (arguments.starter) {
    throw InputError(fmt::format(
        "--write-ship makes a ship file for a mesh, and {} is not a mesh; name the mesh file",
        in_quotes(arguments.subject)));
  }
  return check_ship(arguments.subject, arguments.content, arguments.thickness_mm);
}

void declare(Options& options, Arguments& arguments) {
  options.text({"SHIP|MAP|MESH", "", "The name or .toml file of a ship or a map, or a mesh file"},
               arguments.subject);
  options.number({"--thickness-mm", "T", "The thickness of plates that have none"},
                 arguments.thickness_mm, thickness_range_mm.min, thickness_range_mm.max);
  options.text(
      {"--write-ship", "FILE", "Write a starter ship file for the mesh, unless FILE exists"},
      arguments.starter);
  options.flag("--json", "Print the report as one JSON object", arguments.json);
  declare_content_dir(options, arguments.content);
}

template <class Check>
ExitStatus report(const Check& check, const Arguments& arguments) {
  print(arguments.json ? check_as_json(check) + '\n' : check_as_text(check));
  return check.has_errors() ? ExitStatus::failed : ExitStatus::success;
}

ExitStatus run(const Arguments& arguments) {
  try {
    const std::string& subject = arguments.subject;
    if (!arguments.starter && !names_a_mesh(subject) &&
        Library(arguments.content).means_a_map(subject)) {
      return report(check_map(subject, arguments.content), arguments);
    }
    return report(check_subject(arguments), arguments);
  } catch (const InputError& error) {
    if (arguments.json)
      print_line(
          check_as_json(ShipCheck{.problems = {{Severity::error, "unusable", error.what()}}}));
    throw;
  }
}

}  // namespace

Subcommand check_command() {
  return subcommand("check", "Report what a ship, map or mesh loads as, and what is wrong with it",
                    declare, run);
}

}  // namespace broadside
