#include "server/facade/battle_settings.hpp"

#include <fmt/core.h>

#include "ballistics/constants.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/content/rules_table.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

Rules rules_of(const SimulationSettings& settings) {
  look_up("ruleset", settings.rules, std::span<const std::string_view>(ruleset_names()));
  Rules rules = rules_named(settings.rules).value();

  const std::vector<RuleConstant> constants = constants_in(rules);
  for (const auto& [name, value] : settings.constants) {
    const RuleConstant& constant = constants[look_up("constant", name, constants)];
    *constant.value = checked(name, value, constant.min, constant.max);
    if (constant.is_count && value != std::floor(value)) {
      throw InputError(fmt::format("{} cannot be {}; give a whole number", name, value));
    }
  }
  return rules;
}

}  // namespace

double checked(std::string_view name, double value, double min, double max) {
  if (is_within(value, min, max)) return value;
  throw InputError(
      fmt::format("{} cannot be {}; give a number from {} to {}", name, value, min, max));
}

BattleSettings battle_settings(const SimulationSettings& given, const Catalog& catalog) {
  BattleSettings settings{
      .rules = rules_of(given),
      .tick_hz = checked("tick_hz", given.tick_hz, tick_hz_min, tick_hz_max),
      .time_scale = checked("time_scale", given.time_scale, time_scale_min, time_scale_max),
      .seed = given.seed,
      .ships_max = unlimited_ships,
      .fog_of_war = given.fog_of_war,
      .mode = std::string(mode_names()[look_up("mode", given.mode,
                                               std::span<const std::string_view>(mode_names()))]),
      .duration_s = checked("duration_s", given.duration_s, 0, 1e9)};
  if (!given.map_name.empty()) settings.map = look_up("map", given.map_name, catalog.maps);
  if (!has_playable_mode(settings, catalog)) {
    throw InputError(
        fmt::format("the mode {} needs zones; give a map_name that has some", settings.mode));
  }
  return settings;
}

}  // namespace broadside
