#include <fmt/core.h>

#include "armor_meshes/export/glb_builder.hpp"
#include "armor_meshes/export/map_glb.hpp"
#include "ballistics/math.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"
#include "common/write_file.hpp"
#include "server/analysis/check/ship_check.hpp"
#include "server/analysis/scenario/shell_paths.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output/json.hpp"
#include "server/content/ships/ship_compartments.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::string subject;
  std::filesystem::path out;
  std::optional<std::filesystem::path> scenario;
  bool compartments = false;
  bool json = false;
  ContentSource content;
};

void require_no_errors(const Inspection& inspection) {
  for (const Problem& problem : inspection.problems.list()) {
    if (problem.severity == Severity::error) throw InputError(problem.message);
  }
  for (const std::string& warning : inspection.warnings) print_message("warning: " + warning);
}

ShipClass load_ship(const Arguments& arguments) {
  if (names_a_mesh(arguments.subject)) {
    refuse_file(
        arguments.subject,
        "is not a ship file; `broadside check MESH --write-ship FILE` makes one for a mesh");
  }
  Inspection inspection;
  Library library(arguments.content);
  ShipClass ship = library.inspect_ship(arguments.subject, inspection);
  if (!arguments.scenario) library.require_overrides_used();
  require_no_errors(inspection);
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
                            in_quotes(arguments.subject)));
  }
  return trace_shells(scenario, *ship_id);
}

std::optional<std::array<double, 2>> arc_deg_of(const Turret& turret) {
  if (!turret.arc) return std::nullopt;
  // Rounding to a power of two undoes the error of radians, and keeps a full circle exact.
  const auto rounded_deg = [](double angle_rad) {
    return std::round(degrees(angle_rad) * 0x1p20) / 0x1p20;
  };
  double from_deg = rounded_deg(turret.rest_rad + turret.arc->from_rad);
  if (from_deg < -180) from_deg += 360;
  return std::array{from_deg, from_deg + rounded_deg(turret.arc->to_rad - turret.arc->from_rad)};
}

ShipModel model_of(const ShipClass& ship, bool with_compartments) {
  ShipModel model{ship.armor, ship.plates};
  for (const Turret& turret : ship.turrets) {
    model.turrets.push_back({turret.name, ship.batteries[turret.battery].name, turret.pivot_m,
                             turret.rest_rad, turret.muzzles_m, turret.armor, turret.traverse_dps,
                             arc_deg_of(turret),
                             std::array{turret.elevation_min_deg, turret.elevation_max_deg}});
  }
  if (!with_compartments) return model;
  for (const Compartment& one : ship.compartments) {
    const std::string kind(compartment_kind_names[static_cast<std::size_t>(one.kind)]);
    model.compartments.push_back(
        {one.name, kind, one.box, one.mesh, one.turret, one.hit_points, one.module_hit_points});
  }
  return model;
}

MapModel model_of(const Map& map) {
  MapModel model{map.size_x_m, map.size_z_m};
  for (const Island& island : map.islands) model.islands.push_back(island.triangles());
  for (const Spawn& spawn : map.spawns) model.spawns.push_back({spawn.team, spawn.pose});
  for (const Zone& zone : map.zones)
    model.zones.push_back({zone.name, zone.center_m, zone.radius_m});
  return model;
}

void report(const Arguments& arguments, const Json& counts) {
  if (arguments.json) {
    Json json{{"file", arguments.out.string()}};
    json.update(counts);
    return print_json(json);
  }
  std::string text;
  for (const auto& item : counts.items())
    text += fmt::format(", {}: {}", item.key(), item.value().dump());
  std::ranges::replace(text, '_', ' ');
  print_line(fmt::format("Wrote {} ({})", printable(arguments.out.string()), text.substr(2)));
}

void export_ship(const Arguments& arguments) {
  const ShipClass ship = load_ship(arguments);
  const ExactMesh armor = whole_armor(ship);
  ShipModel model = model_of(ship, arguments.compartments);
  model.traces = load_paths(arguments, armor);
  write_file(arguments.out, ship_as_glb(model), IfExists::replace);
  report(arguments, {{"triangles", armor.size()},
                     {"plates", ship.plates.size()},
                     {"shell_paths", model.traces.size()},
                     {"turrets", model.turrets.size()},
                     {"compartments", model.compartments.size()}});
}

void export_map(const Arguments& arguments) {
  if (arguments.scenario || arguments.compartments) {
    throw InputError(fmt::format("{} is for a ship, and {} is a map; leave it out",
                                 arguments.scenario ? "--scenario" : "--compartments",
                                 in_quotes(arguments.subject)));
  }
  Inspection inspection;
  const Library library(arguments.content);
  const Map map = library.inspect_map(arguments.subject, inspection);
  library.require_overrides_used();
  require_no_errors(inspection);
  std::error_code error;
  if (std::filesystem::is_regular_file(arguments.out, error) &&
      !is_exported_glb(read_file(arguments.out, arguments.content.mesh_limits.bytes_max))) {
    refuse_file(arguments.out,
                "is not an earlier export, and may be an island's mesh; choose another name");
  }
  write_file(arguments.out, map_as_glb(model_of(map)), IfExists::replace);
  report(arguments, {{"islands", map.islands.size()},
                     {"spawns", map.spawns.size()},
                     {"zones", map.zones.size()}});
}

void declare(Options& options, Arguments& arguments) {
  options.text({"SHIP|MAP", "", "The name or .toml file of a ship or a map"}, arguments.subject);
  options.text({"OUT", "", "The .glb file to write"}, arguments.out);
  options.flag("--compartments", "Add the ship's compartments", arguments.compartments);
  options.text({"--scenario", "FILE", "Add the paths of its shells around this ship, as lines"},
               arguments.scenario);
  options.flag("--json", "Print what was written as one line of JSON", arguments.json);
  declare_content_dir(options, arguments.content);
  declare_set(options, arguments.content);
}

ExitStatus run(const Arguments& arguments) {
  if (!has_extension(arguments.out, ".glb")) {
    refuse_file(arguments.out, "is not a valid name for the export; end it in .glb");
  }
  const std::string& subject = arguments.subject;
  if (!names_a_mesh(subject) && Library(arguments.content).means_a_map(subject)) {
    export_map(arguments);
  } else {
    export_ship(arguments);
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand export_command() {
  return subcommand("export", "Write a ship or a map as a GLB file, for an engine or an editor",
                    declare, run);
}

}  // namespace broadside
