#include "server/content/shells/shell_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ballistics/flight.hpp"
#include "ballistics/rules.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {
namespace {

double read_number(const TomlTable& table, const NumberKey& key) {
  if (key.fallback && !table.find(key.name)) return *key.fallback;
  return table.at(key.name).number({key.min, key.max});
}

ShellFigures read_figures(const TomlValue& value, const Ruleset& ruleset, const ShellType& type) {
  const TomlTable table = value.table(shell_table_keys(ruleset, ShellKind::ap));
  ShellFigures figures;
  if (ruleset.uses_drag_table) {
    figures.drag_table =
        table.at("drag_table").choice<DragTable>({{"G1", DragTable::g1}, {"G7", DragTable::g7}});
  }
  if (ruleset.drag_from.empty()) figures.drag_factor = read_number(table, ruleset.drag_factor_key);
  for (std::size_t i = 0; i < ruleset.piercing_keys.size(); ++i) {
    const NumberKey& key = ruleset.piercing_keys[i];
    if (has_delay_fuze(type.kind) || table.find(key.name)) {
      figures.piercing.at(i) = read_number(table, key);
    }
  }

  const double excess =
      drag_of(type, figures).area_per_mass_m2_per_kg / area_per_mass_max_m2_per_kg;
  if (excess > 1) {
    table.refuse(fmt::format(
        "a shell of {} mm and {} kg with a {} of {} has {:.3g} times the most drag that can be "
        "flown; check those three and their units",
        type.caliber_mm, type.mass_kg, ruleset.drag_factor_key.name, figures.drag_factor, excess));
  }
  return figures;
}

// HE and SAP ignore the keys of AP, so that changing `kind` is enough. AP refuses `penetration_mm`,
// because a penetration that is stated and not used would mislead.
void read_effect(const TomlTable& table, ShellType& type) {
  if (!has_delay_fuze(type.kind)) {
    type.penetration_mm = table.at("penetration_mm").number(penetration_range_mm);
    table.read("fuze_delay_s", fuze_delay_range_s, type.fuze_delay_s);
    table.read("fuze_threshold_mm", penetration_range_mm, type.fuze_threshold_mm);
    return;
  }
  if (const auto penetration = table.find("penetration_mm")) {
    penetration->refuse(
        "penetration_mm is for HE and SAP, and that of AP follows from its speed; remove it, or "
        "change the kind");
  }
  type.fuze_delay_s = table.at("fuze_delay_s").number(fuze_delay_range_s);
  type.fuze_threshold_mm = table.at("fuze_threshold_mm").number(penetration_range_mm);
}

// Each bound is ten times or more past any real shell. One that is too light is refused for its
// drag.
void refuse_wrong_units(const TomlTable& table, const ShellType& type) {
  constexpr double kg_per_cubic_dm_max = 250;  // By the caliber. Real shells have 10 to 20.
  constexpr double fuze_delay_max_s = 2;
  constexpr Range any_number{0, 1e9};
  constexpr double krupp_min = 100;
  const double caliber_dm = type.caliber_mm / 100;
  if (type.mass_kg > kg_per_cubic_dm_max * caliber_dm * caliber_dm * caliber_dm) {
    table.at("caliber_mm")
        .refuse(fmt::format("a shell of {} mm cannot weigh {} kg; if the caliber is in inches, "
                            "write {:.4g}, and if in centimeters, {:g}; or else check mass_kg",
                            type.caliber_mm, type.mass_kg, 25.4 * type.caliber_mm,
                            10 * type.caliber_mm));
  }
  if (const auto delay = table.find("fuze_delay_s")) {
    if (const double delay_s = delay->number(any_number); delay_s > fuze_delay_max_s) {
      delay->refuse(fmt::format(
          "fuze_delay_s is in seconds, and {} is far too long; if that is milliseconds, write {:g}",
          delay_s, delay_s / 1000));
    }
  }
  for (const TomlValue& figure : table.entries("arcade")) {
    if (figure.key() != "krupp" || !has_delay_fuze(type.kind)) continue;
    if (const double krupp = figure.number(any_number); krupp > 0 && krupp < krupp_min) {
      figure.refuse(
          fmt::format("arcade.krupp is about 2500 for real shells, not {}; if the point separates "
                      "thousands, write {:g}",
                      krupp, 1000 * krupp));
    }
  }
}

constexpr std::array<std::string_view, 4> torpedo_keys{"range_m", "arming_m", "depth_m",
                                                       "detection_m"};

TorpedoFigures read_torpedo(const TomlTable& table) {
  TorpedoFigures torpedo;
  table.read("range_m", torpedo_run_range_m, torpedo.range_m);
  table.read("arming_m", torpedo_run_range_m, torpedo.arming_m);
  table.read("depth_m", torpedo_depth_range_m, torpedo.depth_m);
  table.read("detection_m", detection_range_m, torpedo.detection_m);
  if (torpedo.arming_m >= torpedo.range_m) {
    table.at(table.find("arming_m") ? "arming_m" : "range_m")
        .refuse(fmt::format("the torpedo would expire after {} m, before it arms at {} m; lower "
                            "arming_m, or raise range_m",
                            torpedo.range_m, torpedo.arming_m));
  }
  return torpedo;
}

void refuse_torpedo_keys(const TomlTable& table) {
  for (const std::string_view key : torpedo_keys) {
    if (const auto value = table.find(key)) {
      value->refuse(fmt::format("{} is for torpedoes; remove it, or change the kind", key));
    }
  }
}

std::array<double, 2> read_ricochet_deg(const TomlValue& value) {
  const std::vector<TomlValue> angles = value.list(2, 2);
  const std::array<double, 2> angles_deg{angles[0].number(ricochet_range_deg),
                                         angles[1].number(ricochet_range_deg)};
  if (angles_deg[0] > angles_deg[1]) {
    value.refuse("ricochets cannot be certain before they begin; put the smaller angle first");
  }
  return angles_deg;
}

}  // namespace

std::vector<std::string_view> shell_table_keys(const Ruleset& ruleset, ShellKind kind) {
  Names keys;
  if (ruleset.uses_drag_table) keys.emplace_back("drag_table");
  if (ruleset.drag_from.empty()) keys.push_back(ruleset.drag_factor_key.name);
  if (has_delay_fuze(kind)) {
    for (const NumberKey& key : ruleset.piercing_keys) keys.push_back(key.name);
  }
  return keys;
}

ShellType read_shell_file(const std::optional<std::filesystem::path>& file,
                          const std::vector<TomlOverride>& values) {
  Names keys{"kind",         "caliber_mm",   "mass_kg",           "muzzle_speed_mps",
             "damage",       "fuze_delay_s", "fuze_threshold_mm", "penetration_mm",
             "ricochet_deg", "water_drag",   "fire_chance",       "extra"};
  for (const Ruleset* ruleset : rulesets()) keys.push_back(ruleset->name);
  keys.insert(keys.end(), torpedo_keys.begin(), torpedo_keys.end());
  const TomlTable table = read_toml(file, values, keys);

  ShellType type;
  type.kind = table.at("kind").choice<ShellKind>({{"ap", ShellKind::ap},
                                                  {"he", ShellKind::he},
                                                  {"sap", ShellKind::sap},
                                                  {"torpedo", ShellKind::torpedo}});
  type.caliber_mm = table.at("caliber_mm").number(caliber_range_mm);
  type.mass_kg = table.at("mass_kg").number(shell_mass_range_kg);
  type.muzzle_speed_mps = table.at("muzzle_speed_mps").number(muzzle_speed_range_mps);
  type.speed_place = table.at("muzzle_speed_mps").place();
  type.damage = table.at("damage").number(shell_damage_range);
  if (const auto extra = table.find("extra")) type.extra_json = extra->json();
  // A torpedo ignores the keys of shells, as HE ignores those of AP.
  if (type.kind == ShellKind::torpedo) {
    type.torpedo = read_torpedo(table);
    return type;
  }
  refuse_torpedo_keys(table);
  refuse_wrong_units(table, type);
  read_effect(table, type);
  if (const auto angles = table.find("ricochet_deg"))
    type.ricochet_deg = read_ricochet_deg(*angles);
  // By default an HE shell's fire chance is proportional to its caliber: 10% at 120 mm.
  if (type.kind == ShellKind::he) type.fire_chance = std::min(1.0, type.caliber_mm / 1200);
  table.read("fire_chance", share_range, type.fire_chance);
  table.read("water_drag", water_drag_range, type.water_drag);
  for (const Ruleset* ruleset : rulesets()) {
    if (const auto figures = table.find(ruleset->name)) {
      type.figures.emplace(ruleset->name, read_figures(*figures, *ruleset, type));
    }
  }
  return type;
}

}  // namespace broadside
