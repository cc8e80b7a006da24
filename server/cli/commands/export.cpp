#include <fmt/core.h>

#include "common/read_file.hpp"
#include "common/text.hpp"
#include "common/write_file.hpp"
#include "server/analysis/check/ship_check.hpp"
#include "server/analysis/scenario/shell_paths.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output/output.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::string ship;
  std::filesystem::path out;
  std::optional<std::filesystem::path> scenario;
  ContentSource content;
};

ShipClass load_ship(const Arguments& arguments) {
  if (names_a_mesh(arguments.ship)) {
    refuse_file(
        arguments.ship,
        "is not a ship file; `broadside check MESH --write-ship FILE` makes one for a mesh");
  }
  Inspection inspection;
  ShipClass ship = Library(arguments.content).inspect_ship(arguments.ship, inspection);
  for (const Problem& problem : inspection.problems.list()) {
    if (problem.severity == Severity::error) throw InputError(problem.message);
  }
  std::error_code error;
  if (std::filesystem::equivalent(inspection.mesh_file, arguments.out, error)) {
    refuse_file(arguments.out, "is the ship's own mesh; choose another name");
  }
  return ship;
}

std::vector<Polyline> load_paths(const Arguments& arguments, const ExactMesh& armor) {
  if (!arguments.scenario) return {};
  const Scenario scenario = read_scenario_file(*arguments.scenario, arguments.content);
  const std::optional<ShipId> ship_id = find_ship_with(armor, scenario);
  if (!ship_id) {
    refuse_file(*arguments.scenario,
                fmt::format("has no ship with the armor of {}; export a ship that is in it",
                            in_quotes(arguments.ship)));
  }
  return trace_shells(scenario, *ship_id);
}

void declare(Options& options, Arguments& arguments) {
  options.text({"SHIP", "", "A ship's name or .toml file"}, arguments.ship);
  options.text({"OUT", "", "The .glb file to write"}, arguments.out);
  options.text({"--scenario", "FILE", "Add the paths of its shells around this ship, as lines"},
               arguments.scenario);
  declare_content_dir(options, arguments.content);
}

ExitStatus run(const Arguments& arguments) {
  if (!same_but_for_case(arguments.out.extension().string(), ".glb")) {
    refuse_file(arguments.out, "is not a valid name for the export; end it in .glb");
  }
  const ShipClass ship = load_ship(arguments);
  const ExactMesh armor = whole_armor(ship);
  const std::vector<Polyline> paths = load_paths(arguments, armor);
  write_file(arguments.out, armor_as_glb(armor, ship.plates, paths), IfExists::replace);
  print_line(fmt::format("Wrote {} (triangles: {}, plates: {}, shell paths: {})",
                         printable(arguments.out.string()), armor.size(), ship.plates.size(),
                         paths.size()));
  return ExitStatus::success;
}

}  // namespace

Subcommand export_command() {
  return subcommand("export", "Write a ship's armor as a GLB file, colored by thickness", declare,
                    run);
}

}  // namespace broadside
