#include "server/content/ships/plate_table.hpp"

#include <set>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/content/ships/thickness_in_name.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

constexpr std::string_view every_other = "*";
constexpr std::string_view digits = "0123456789";

// Blender numbers its copies with a dot and at least three digits, so deck_50.8 is no copy.
std::optional<std::string_view> original_of_copy(std::string_view name) {
  const std::size_t dot = name.find_last_not_of(digits);
  if (dot == name.npos || name[dot] != '.' || name.size() - dot <= 3) return std::nullopt;
  return name.substr(0, dot);
}

std::string describe(const Surface& surface) {
  return fmt::format(
      "the faces of {} with {}",
      surface.object.empty() ? "an unnamed object" : "object " + in_quotes(surface.object),
      surface.material.empty() ? "no material" : "material " + in_quotes(surface.material));
}

std::vector<std::pair<std::string_view, ArmorKind>> armor_words() {
  return {{"homogeneous", ArmorKind::homogeneous}, {"face_hardened", ArmorKind::face_hardened}};
}

std::optional<ArmorKind> armor_of(const Surface& surface) {
  for (const auto& [word, armor] : armor_words()) {
    if (same_but_for_case(word, surface.armor)) return armor;
  }
  return std::nullopt;
}

Plate read_entry(const TomlValue& entry) {
  Plate plate{composed(entry.key())};
  if (!entry.is_table()) {
    plate.thickness_mm = entry.number(thickness_range_mm);
    return plate;
  }
  for (const TomlValue& part : entry.entries()) {
    if (!part.key().empty() && is_digit(part.key().front())) {
      part.refuse(fmt::format("a dot splits a key that has no quotes; write {}",
                              in_quotes(fmt::format("{}.{}", entry.key(), part.key()))));
    }
  }
  const TomlTable table =
      entry.table({"thickness_mm", "quality", "solid", "armor", "detailed_quality"});
  plate.thickness_mm = table.at("thickness_mm").number(thickness_range_mm);
  table.read("quality", quality_range, plate.quality);
  if (const auto solid = table.find("solid")) plate.solid = solid->boolean();
  if (const auto armor = table.find("armor")) plate.armor = armor->choice(armor_words());
  table.read("detailed_quality", quality_range, plate.detailed_quality);
  return plate;
}

}  // namespace

const std::string& plate_name_of(const Surface& surface) {
  return surface.material.empty() ? surface.object : surface.material;
}

void warn_of_unknown_armor(const Surface& surface, Problems& problems) {
  if (surface.armor.empty() || armor_of(surface)) return;
  problems.warn("armor", fmt::format("the mesh gives {} the armor {}, so they are homogeneous; "
                                     "write \"face_hardened\" or \"homogeneous\"",
                                     describe(surface), in_quotes(surface.armor)));
}

PlateTable::PlateTable(const TomlTable& ship)
    : place_(ship.find("plates").value_or(ship.at("mesh")).place()), where_("under [plates]") {
  for (const TomlValue& entry : ship.entries("plates")) {
    const PlateRule rule{read_entry(entry), entry.place()};
    if (entries_.emplace(composed(entry.key()), rule).second) continue;
    entry.refuse(entry.name() + " is given twice, with its accents stored in two ways; remove one");
  }
}

PlateTable::PlateTable(const std::filesystem::path& mesh_file)
    : place_(printable(mesh_file.string())),
      where_("with --thickness-mm, or under [plates] in a ship file") {}

void PlateTable::refuse(const Surface& surface, std::string_view problem) const {
  const std::string& name = plate_name_of(surface);
  throw InputError(fmt::format("{}: {}; give their thickness in mm {}, as in `{} = 19`", place_,
                               problem, where_, in_quotes(name.empty() ? every_other : name)));
}

const Plate* PlateTable::use_entry(std::string_view name) {
  for (std::optional tried = name; tried && !tried->empty(); tried = original_of_copy(*tried)) {
    const auto found = entries_.find(*tried);
    if (found == entries_.end()) continue;
    found->second.used = true;
    return &found->second.plate;
  }
  return nullptr;
}

std::optional<SourcedPlate> PlateTable::plate_from_mesh(const Surface& surface) const {
  if (surface.thickness_mm) {
    return SourcedPlate{
        checked(surface,
                {plate_name_of(surface), *surface.thickness_mm, surface.quality, surface.solid,
                 armor_of(surface).value_or(ArmorKind::homogeneous), surface.detailed_quality}),
        ThicknessSource::extras};
  }
  for (const std::string* name : {&surface.material, &surface.object}) {
    const std::optional<NamedThickness> found = thickness_in_name(*name);
    if (!found) continue;
    if (found->is_ambiguous) {
      refuse(surface, describe(surface) + " have a name that could mean more than one thickness");
    }
    return SourcedPlate{checked(surface, {*name, found->thickness_mm}), ThicknessSource::name};
  }
  return std::nullopt;
}

Plate PlateTable::checked(const Surface& surface, Plate plate) const {
  const auto [min_mm, max_mm] = thickness_range_mm;
  if (!thickness_range_mm.holds(plate.thickness_mm)) {
    refuse(surface, fmt::format("the mesh makes {} {} mm thick, which is not from {} to {}",
                                describe(surface), plate.thickness_mm, min_mm, max_mm));
  }
  const auto check_quality = [&](std::string_view key, double quality) {
    if (quality_range.holds(quality)) return;
    refuse(surface,
           fmt::format("the mesh gives {} the {} {}, which is not from {} to {}", describe(surface),
                       key, quality, quality_range.min, quality_range.max));
  };
  check_quality("quality", plate.quality);
  if (plate.detailed_quality) check_quality("detailed_quality", *plate.detailed_quality);
  return plate;
}

SourcedPlate PlateTable::plate_of(const Surface& surface, std::optional<double> fallback_mm) {
  if (const Plate* entry = use_entry(surface.material)) return {*entry, ThicknessSource::table};
  if (const Plate* entry = use_entry(surface.object)) return {*entry, ThicknessSource::table};
  if (auto plate = plate_from_mesh(surface)) return std::move(*plate);
  if (const Plate* entry = use_entry(every_other)) {
    Plate plate = *entry;
    if (!plate_name_of(surface).empty()) plate.name = plate_name_of(surface);
    return {plate, ThicknessSource::wildcard};
  }
  if (!fallback_mm) refuse(surface, describe(surface) + " have no thickness");
  const std::string& name = plate_name_of(surface);
  return {{name.empty() ? std::string(every_other) : name, *fallback_mm}, ThicknessSource::option};
}

void PlateTable::warn_of_unused_entries(std::span<const Surface> surfaces,
                                        Problems& problems) const {
  std::set<std::string_view> distinct;
  for (const Surface& surface : surfaces) distinct.insert({surface.material, surface.object});
  distinct.erase("");
  const Names names(distinct.begin(), distinct.end());
  for (const auto& [key, entry] : entries_) {
    if (entry.used || key == every_other) continue;
    constexpr std::string_view kind = "unused_entry";
    if (problems.skips(kind)) continue;
    const std::string hint =
        names.empty() ? "the mesh has no names, so use \"*\""
        : distinct.contains(key)
            ? "the faces of that name are a compartment, or have an entry for their material"
            : suggest(key, names);
    problems.warn(kind, fmt::format("{}: the entry {} under [plates] matches no armor; {}",
                                    entry.place, in_quotes(key), hint));
  }
}

}  // namespace broadside
