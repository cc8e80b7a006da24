#include "server/analysis/check/check_report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "ballistics/math.hpp"
#include "common/text.hpp"
#include "server/content/ships/ship_compartments.hpp"

namespace broadside {
namespace {

using Json = nlohmann::ordered_json;

// Without a limit, a mesh with one material for each face would hide its problems under its plates.
constexpr std::size_t rows_max = 100;

struct SourceWords {
  std::string_view key;
  std::string_view text;
};

SourceWords words_for(ThicknessSource source) {
  switch (source) {
    case ThicknessSource::table:
      return {"table", "its entry under [plates]"};
    case ThicknessSource::extras:
      return {"extras", "thickness_mm in the mesh"};
    case ThicknessSource::attribute:
      return {"attribute", "thickness_attribute"};
    case ThicknessSource::name:
      return {"name", "its name"};
    case ThicknessSource::wildcard:
      return {"wildcard", "the entry \"*\""};
    case ThicknessSource::option:
      return {"option", "--thickness-mm"};
    case ThicknessSource::none:
      break;
  }
  return {"none", "nowhere"};
}

std::string_view word_for(CompartmentKind kind) {
  return compartment_kind_names.at(static_cast<std::size_t>(kind));
}

std::string_view word_for(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string size_lines(const ShipCheck& check) {
  const auto line = [&](std::string_view measure, double Vec3::*axis, std::string_view letter,
                        std::string_view meaning) {
    return fmt::format("{:<7}{:>10.3f} m   from {} = {:.3f} to {:.3f} ({})\n", measure,
                       check.bounds.size_m().*axis, letter, check.bounds.min_m.*axis,
                       check.bounds.max_m.*axis, meaning);
  };
  return fmt::format("{}, {:.6g} m²\n", counted(check.triangles, "triangle"), check.area_m2) +
         line("Length", &Vec3::z, "z", "stern to bow") +
         line("Beam", &Vec3::x, "x", "starboard to port") +
         line("Height", &Vec3::y, "y", "the sea is at 0");
}

// A name, and the rest of its line.
using Row = std::pair<std::string, std::string>;

template <class Item, class Describe>
std::string table(const Row& heading, const std::vector<Item>& items, Describe describe) {
  if (items.empty()) return "";
  std::vector<Row> rows{heading};
  std::size_t width = heading.first.size();
  for (const Item& item : std::span(items).first(std::min(items.size(), rows_max))) {
    auto& [name, rest] = rows.emplace_back(describe(item));
    name = name.empty() ? "(unnamed)" : printable(name);
    width = std::max(width, std::min<std::size_t>(name.size(), 40));
  }
  std::string text = "\n";
  for (const auto& [name, rest] : rows) text += fmt::format("{:<{}}  {}\n", name, width, rest);
  if (items.size() > rows_max)
    text += fmt::format("and {} more, which --json lists\n", items.size() - rows_max);
  return text;
}

Row plate_row(const CheckedPlate& row) {
  const Plate& plate = row.plate;
  return {plate.name,
          fmt::format(
              "{:>8}  {:>10.2f}  {}{}{}{}{}",
              row.source == ThicknessSource::none ? "?" : fmt::format("{:.6g}", plate.thickness_mm),
              row.area_m2, words_for(row.source).text, plate.solid ? "; solid" : "",
              plate.quality == 1 ? "" : fmt::format("; quality {}", plate.quality),
              plate.armor == ArmorKind::face_hardened ? "; face-hardened" : "",
              plate.detailed_quality ? fmt::format("; detailed quality {}", *plate.detailed_quality)
                                     : "")};
}

Row compartment_row(const Compartment& space) {
  return {space.name,
          fmt::format("{:<14}  {:>10.1f}  {} to {}", word_for(space.kind), space.volume_m3,
                      coordinates(space.box.min_m), coordinates(space.box.max_m))};
}

double bearing_deg(const Turret& turret, double turn_rad) {
  return degrees(turret.rest_rad + turn_rad);
}

Row turret_row(const Turret& turret) {
  return {turret.name,
          fmt::format("{:>4}  {:>9}  {:>7.1f}  {}", turret.muzzles_m.size(), turret.armor.size(),
                      bearing_deg(turret, 0),
                      turret.arc ? fmt::format("{:.1f} to {:.1f}",
                                               bearing_deg(turret, turret.arc->from_rad),
                                               bearing_deg(turret, turret.arc->to_rad))
                                 : "free")};
}

Row island_row(const Island& island, std::size_t number) {
  return {std::to_string(number),
          fmt::format("{:>9}  {} to {}", island.triangles().size(),
                      coordinates(island.bounds().min_m), coordinates(island.bounds().max_m))};
}

std::string_view word_for(ShellKind kind) {
  constexpr std::array<std::string_view, 4> words{"ap", "he", "sap", "torpedo"};
  return words.at(static_cast<std::size_t>(kind));
}

std::vector<std::string_view> rules_of(const ShellType& type) {
  std::vector<std::string_view> names;
  for (const Ruleset* ruleset : rulesets()) {
    if (type.has_figures_for(ruleset->name)) names.push_back(ruleset->name);
  }
  return names;
}

Row shell_row(const ShellType& type) {
  return {type.name, fmt::format("{:<7}  {:>6g}  {:>7g}  {:>6g}  {:>7g}  {}", word_for(type.kind),
                                 type.caliber_mm, type.mass_kg, type.muzzle_speed_mps, type.damage,
                                 fmt::join(rules_of(type), ", "))};
}

std::string problem_lines(const std::vector<Problem>& problems, std::string_view indent = "") {
  std::string text;
  for (const Problem& problem : problems)
    text += fmt::format("{}{}: {}\n", indent, word_for(problem.severity), problem.message);
  return text;
}

Json to_json(Vec3 v) { return {v.x, v.y, v.z}; }

Json to_json(const Box& box) {
  const bool is_empty = !is_finite(box.min_m);
  return {{"min", to_json(is_empty ? Vec3{} : box.min_m)},
          {"max", to_json(is_empty ? Vec3{} : box.max_m)}};
}

Json to_json(const CheckedPlate& row) {
  return {
      {"name", row.plate.name},
      {"thickness_mm", row.source == ThicknessSource::none ? Json() : Json(row.plate.thickness_mm)},
      {"area_m2", row.area_m2},
      {"triangles", row.triangles},
      {"source", words_for(row.source).key},
      {"quality", row.plate.quality},
      {"solid", row.plate.solid},
      {"armor", row.plate.armor == ArmorKind::face_hardened ? "face_hardened" : "homogeneous"},
      {"detailed_quality", row.plate.detailed_quality.value_or(row.plate.quality)}};
}

Json to_json(const Compartment& space) {
  return {{"name", space.name},
          {"kind", word_for(space.kind)},
          {"volume_m3", space.volume_m3},
          {"bounds_m", to_json(space.box)}};
}

Json to_json(const Turret& turret) {
  return {{"name", turret.name},
          {"guns", turret.muzzles_m.size()},
          {"triangles", turret.armor.size()},
          {"rest_deg", bearing_deg(turret, 0)},
          {"arc_deg", turret.arc ? Json{bearing_deg(turret, turret.arc->from_rad),
                                        bearing_deg(turret, turret.arc->to_rad)}
                                 : Json()}};
}

Json to_json(const Spawn& spawn) {
  return {{"team", spawn.team},
          {"position_m", to_json(spawn.pose.position_m)},
          {"yaw_deg", degrees(spawn.pose.yaw_rad)}};
}

Json to_json(const Zone& zone) {
  return {{"name", zone.name}, {"position_m", to_json(zone.center_m)}, {"radius_m", zone.radius_m}};
}

Json to_json(const Island& island) {
  return {{"triangles", island.triangles().size()}, {"bounds_m", to_json(island.bounds())}};
}

Json to_json(const ShellType& type) {
  return {{"name", type.name},
          {"kind", word_for(type.kind)},
          {"caliber_mm", type.caliber_mm},
          {"mass_kg", type.mass_kg},
          {"muzzle_speed_mps", type.muzzle_speed_mps},
          {"damage", type.damage},
          {"rules", rules_of(type)}};
}

Json to_json(const Problem& problem) {
  Json json{{"severity", word_for(problem.severity)},
            {"kind", problem.kind},
            {"message", problem.message},
            {"objects", problem.objects},
            {"points_m", Json::array()}};
  if (problem.at_m) json["points_m"].push_back(to_json(*problem.at_m));
  for (const Vec3 point_m : problem.more_points_m) json["points_m"].push_back(to_json(point_m));
  if (problem.at_m) json["at_m"] = to_json(*problem.at_m);
  if (problem.fit) json["calibers_mm"] = problem.fit->calibers_mm;
  if (problem.fit && problem.fit->width_mm) json["width_mm"] = *problem.fit->width_mm;
  return json;
}

template <class Item>
Json list_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(to_json(item));
  return list;
}

std::string text_of(const ShipCheck& check) {
  return size_lines(check) +
         table({"Plate", fmt::format("{:>8}  {:>10}  Thickness from", "mm", "m²")}, check.plates,
               plate_row) +
         table({"Compartment", fmt::format("{:<14}  {:>10}  Bounds", "Kind", "m³")},
               check.compartments, compartment_row) +
         table({"Turret", "Guns  Triangles  At rest  Arc, in degrees to port"}, check.turrets,
               turret_row);
}

std::string text_of(const MapCheck& check) {
  const Map& map = check.map;
  std::string text = fmt::format("A map of {} by {} m\n", map.size_x_m, map.size_z_m);
  for (Team team = 1; team <= team_count; ++team) {
    text += fmt::format("Team {}: {}\n", team,
                        counted(std::ranges::count(map.spawns, team, &Spawn::team), "spawn"));
  }
  for (const Zone& zone : map.zones) {
    text += fmt::format("Zone {}: a radius of {:g} m at x = {:g}, z = {:g}\n", in_quotes(zone.name),
                        zone.radius_m, zone.center_m.x, zone.center_m.z);
  }
  std::size_t number = 0;
  return text + table({"Island", "Triangles  Bounds"}, map.islands,
                      [&](const Island& island) { return island_row(island, ++number); });
}

std::string text_of(const ShellCheck& check) {
  return counted(check.shells.size(), "shell") + '\n' +
         table({"Shell", "Kind         mm       kg     m/s   Damage  Rules"}, check.shells,
               shell_row);
}

std::string text_of(const ScenarioCheck& check) {
  return fmt::format("A scenario of {} and {}\n", counted(check.ships, "ship"),
                     counted(check.shots, "shot"));
}

std::string text_of(const Unusable&) { return ""; }

Json figures_of(const ShipCheck& check) {
  return {{"triangles", check.triangles},
          {"area_m2", check.area_m2},
          {"bounds_m", to_json(check.bounds)},
          {"plates", list_of(check.plates)},
          {"compartments", list_of(check.compartments)},
          {"turrets", list_of(check.turrets)}};
}

Json figures_of(const MapCheck& check) {
  return {{"size_m", {check.map.size_x_m, check.map.size_z_m}},
          {"spawns", list_of(check.map.spawns)},
          {"islands", list_of(check.map.islands)},
          {"zones", list_of(check.map.zones)}};
}

Json figures_of(const ShellCheck& check) { return {{"shells", list_of(check.shells)}}; }

Json figures_of(const ScenarioCheck& check) {
  return {{"ships", check.ships}, {"shots", check.shots}};
}

Json figures_of(const Unusable&) { return figures_of(ShipCheck{}); }

Json findings_of(const CheckTarget& target) {
  Json json = std::visit([](const auto& check) { return figures_of(check); }, target.check);
  json["problems"] = list_of(target.problems());
  return json;
}

std::string directory_lines(const std::vector<CheckTarget>& targets) {
  std::string text;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const CheckTarget& target : targets) {
    const std::vector<Problem>& problems = target.problems();
    text += fmt::format("{} ({}){}\n{}", printable(target.name), target_kind_name(target.kind),
                        problems.empty() ? ": no problems" : ":", problem_lines(problems, "  "));
    for (const Problem& problem : problems)
      ++(problem.severity == Severity::error ? errors : warnings);
  }
  return text + fmt::format("\n{}, {} and {}.\n", counted(targets.size(), "file"),
                            counted(errors, "error"), counted(warnings, "warning"));
}

}  // namespace

std::string check_as_text(const CheckReport& report) {
  if (report.is_of_directory) return directory_lines(report.targets);
  const CheckTarget& target = report.targets.front();
  return std::visit([](const auto& check) { return text_of(check); }, target.check) + '\n' +
         (target.problems().empty() ? "No problems.\n" : problem_lines(target.problems()));
}

std::string check_as_json(const CheckReport& report) {
  Json json = report.is_of_directory ? Json::object() : findings_of(report.targets.front());
  json["ok"] = report.is_ok();
  json["targets"] = Json::array();
  for (const CheckTarget& target : report.targets) {
    Json entry{{"name", target.name}, {"kind", target_kind_name(target.kind)}};
    entry.update(findings_of(target));
    json["targets"].push_back(std::move(entry));
  }
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace broadside
