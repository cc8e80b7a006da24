#include "server/content/ships/ship_effects.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/battle/catalog/ranges.hpp"
#include "server/battle/effects/modifier_fields.hpp"

namespace broadside {
namespace {

std::vector<TomlValue> entries_of(const TomlTable& file, std::string_view key,
                                  std::size_t count_max) {
  std::vector<TomlValue> entries = file.entries(key);
  if (entries.size() > count_max) {
    entries[count_max].refuse(
        fmt::format("a ship may have {} {}, and {} exceeds that; leave some out", count_max, key,
                    entries[count_max].name()));
  }
  for (const TomlValue& entry : entries) {
    if (is_effect_name(entry.key())) continue;
    entry.refuse(
        "the name is empty, too long or has a control character; give one of 1 to 64 bytes");
  }
  return entries;
}

// Opens a table that may have these keys, and those of the modifiers.
TomlTable with_modifiers(const TomlValue& entry, Names keys) {
  for (const ModifierField& field : modifier_fields()) keys.emplace_back(field.name);
  return entry.table(keys);
}

Modifiers read_modifiers(const TomlTable& table) {
  Modifiers modifiers;
  for (const ModifierField& field : modifier_fields()) {
    table.read(field.name, field.range, modifiers.*field.value);
  }
  if ((modifiers.smoke_radius_m == 0) != (modifiers.smoke_life_s == 0)) {
    table.refuse(
        "smoke needs both a size and a life; give smoke_radius_m and smoke_life_s, or neither");
  }
  return modifiers;
}

Consumable read_consumable(const TomlValue& entry) {
  const TomlTable table = with_modifiers(entry, {"charges", "duration_s", "cooldown_s"});
  return {.name = std::string(entry.key()),
          .charges = static_cast<std::uint32_t>(table.at("charges").whole(0, charges_max)),
          .duration_s = table.at("duration_s").number(consumable_duration_range_s),
          .cooldown_s = table.at("cooldown_s").number(cooldown_range_s),
          .modifiers = read_modifiers(table)};
}

Upgrade read_upgrade(const TomlValue& entry) {
  const TomlTable table = with_modifiers(entry, {"fitted"});
  const std::optional<TomlValue> fitted = table.find("fitted");
  return {std::string(entry.key()), read_modifiers(table), fitted && fitted->boolean()};
}

}  // namespace

void read_consumables_and_upgrades(const TomlTable& file, ShipClass& ship) {
  for (const TomlValue& entry : entries_of(file, "consumables", consumables_max)) {
    ship.consumables.push_back(read_consumable(entry));
  }
  for (const TomlValue& entry : entries_of(file, "upgrades", upgrades_max)) {
    if (std::ranges::count(ship.consumables, entry.key(), &Consumable::name) > 0) {
      entry.refuse(entry.name() +
                   " has the name of a consumable, which would replace it; rename one");
    }
    ship.upgrades.push_back(read_upgrade(entry));
  }
}

}  // namespace broadside
