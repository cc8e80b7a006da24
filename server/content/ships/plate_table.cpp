#include "server/content/ships/plate_table.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/content/ships/thickness_in_name.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

constexpr std::string_view wildcard_key = "*";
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
    if (equals_ignoring_case(word, surface.armor)) return armor;
  }
  return std::nullopt;
}

// A thickness of 0 is allowed too, and means no armor.
double read_thickness_mm(const TomlValue& value) {
  return value.number({0, thickness_range_mm.max}) == 0 ? 0 : value.number(thickness_range_mm);
}

// Returns the thickness that the mesh states plainly, if it does.
std::optional<double> stated_mm(const Surface& surface) {
  if (surface.thickness_mm) return surface.thickness_mm;
  for (const std::string* name : {&surface.material, &surface.object}) {
    const std::optional<NamedThickness> found = thickness_in_name(*name);
    if (found && !found->is_ambiguous) return found->thickness_mm;
  }
  return std::nullopt;
}

Plate read_entry(const TomlValue& entry) {
  Plate plate{composed(entry.key())};
  if (!entry.is_table()) {
    plate.thickness_mm = read_thickness_mm(entry);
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
  plate.thickness_mm = read_thickness_mm(table.at("thickness_mm"));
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

void warn_of_unknown_armor(const Surface& surface, Inspection& inspection) {
  if (surface.armor.empty() || armor_of(surface)) return;
  inspection.warn_of_file("armor",
                          fmt::format("the mesh gives {} the armor {}, so they are homogeneous; "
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
  ids_key_ = ship.find("thickness_ids");
  if (ids_key_ && !ship.find("thickness_attribute")) {
    ids_key_->refuse(
        "thickness_ids needs the attribute that holds the ids; set thickness_attribute");
  }
  for (const TomlValue& entry : ship.entries("thickness_ids")) {
    const std::optional<std::int64_t> id = parse_number<std::int64_t>(entry.key());
    if (!id) entry.refuse(entry.name() + " is no id; write a whole number, as in `7 = 307`");
    if (by_id_.emplace(static_cast<double>(*id), read_entry(entry)).second) continue;
    entry.refuse(fmt::format("the id {} is given twice; remove one", *id));
  }
}

PlateTable::PlateTable(const std::filesystem::path& mesh_file)
    : place_(printable(mesh_file.string())),
      where_("with --thickness-mm, or under [plates] in a ship file") {}

void PlateTable::refuse(const Surface& surface, std::string_view problem) const {
  const std::string& name = plate_name_of(surface);
  throw InputError(fmt::format("{}: {}; give their thickness in mm {}, as in `{} = 19`", place_,
                               problem, where_, in_quotes(name.empty() ? wildcard_key : name)));
}

PlateTable::PlateRule* PlateTable::use_entry(std::string_view name) {
  for (std::optional tried = name; tried && !tried->empty(); tried = original_of_copy(*tried)) {
    const auto found = entries_.find(*tried);
    if (found == entries_.end()) continue;
    found->second.used = true;
    return &found->second;
  }
  return nullptr;
}

Plate PlateTable::plate_from_attribute(const Surface& surface) const {
  const double value = surface.attribute.value();
  if (!ids_key_) return checked(surface, {plate_name_of(surface), value});
  const auto found = by_id_.find(value);
  if (found == by_id_.end()) {
    ids_key_->refuse(
        fmt::format("{0} have the id {1}, which thickness_ids lacks; add it, as in `{1} = 19`, or "
                    "0 for no armor",
                    describe(surface), value));
  }
  Plate plate = found->second;
  if (!plate_name_of(surface).empty()) plate.name = plate_name_of(surface);
  return plate;
}

std::optional<SourcedPlate> PlateTable::plate_from_mesh(const Surface& surface) const {
  if (surface.attribute)
    return SourcedPlate{plate_from_attribute(surface), ThicknessSource::attribute};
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
  if (std::isinf(plate.thickness_mm)) {
    refuse(surface,
           fmt::format("the mesh gives {} a thickness that is not a number", describe(surface)));
  }
  if (plate.thickness_mm != 0 && !thickness_range_mm.holds(plate.thickness_mm)) {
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

SourcedPlate PlateTable::plate_of(const Surface& surface, std::optional<double> fallback_mm,
                                  std::span<const std::string> attributes) {
  for (const std::string* name : {&surface.material, &surface.object}) {
    PlateRule* entry = use_entry(*name);
    if (entry == nullptr) continue;
    std::optional<double> replaced_mm = surface.attribute ? surface.attribute : stated_mm(surface);
    if (surface.attribute && ids_key_) {
      const auto id = by_id_.find(*surface.attribute);
      replaced_mm = id == by_id_.end() ? std::nullopt : std::optional(id->second.thickness_mm);
    }
    if (replaced_mm) entry->replaced_mm.insert(*replaced_mm);
    return {entry->plate, ThicknessSource::table};
  }
  if (auto plate = plate_from_mesh(surface)) return std::move(*plate);
  if (const PlateRule* entry = use_entry(wildcard_key)) {
    Plate plate = entry->plate;
    if (!plate_name_of(surface).empty()) plate.name = plate_name_of(surface);
    return {plate, ThicknessSource::wildcard};
  }
  if (!fallback_mm) {
    std::vector<std::string> lines;
    for (const std::string& name : attributes) {
      lines.push_back(fmt::format("`thickness_attribute = {}`", in_quotes(name)));
    }
    refuse(
        surface,
        describe(surface) + " have no thickness" +
            (lines.empty()
                 ? ""
                 : fmt::format(" (if an attribute of the mesh holds it, write {} in the ship file)",
                               fmt::join(lines, " or "))));
  }
  const std::string& name = plate_name_of(surface);
  return {{name.empty() ? std::string(wildcard_key) : name, *fallback_mm}, ThicknessSource::option};
}

void PlateTable::warn_of_entries(std::span<const Surface> surfaces, Inspection& inspection) const {
  std::set<std::string_view> distinct;
  for (const Surface& surface : surfaces) distinct.insert({surface.material, surface.object});
  distinct.erase("");
  const Names names(distinct.begin(), distinct.end());
  for (const auto& [key, entry] : entries_) {
    if (const std::set<double>& replaced_mm = entry.replaced_mm; replaced_mm.size() > 1) {
      inspection.warn_of_file(
          "overriding_entry",
          fmt::format(
              "{}: the entry {} under [plates] overrides {} different thicknesses that the mesh "
              "gives, from {} to {} mm, with {} mm; remove it, or use \"*\" for the faces that "
              "have none",
              entry.place, in_quotes(key), replaced_mm.size(), *replaced_mm.begin(),
              *replaced_mm.rbegin(), entry.plate.thickness_mm));
    }
    if (entry.used || key == wildcard_key) continue;
    constexpr std::string_view kind = "unused_entry";
    if (inspection.problems.skips(kind)) continue;
    const std::string hint =
        names.empty() ? "the mesh has no names, so use \"*\""
        : distinct.contains(key)
            ? "the faces of that name are a compartment, or have an entry for their material"
            : suggest(key, names);
    inspection.warn_of_file(
        kind, fmt::format("{}: the entry {} under [plates] matches no armor; {}", entry.place,
                          in_quotes(key), hint));
  }
}

}  // namespace broadside
