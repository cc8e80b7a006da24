#include "server/content/plate_table.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include <fmt/core.h>

#include "armor_meshes/import/text.hpp"
#include "server/content/ranges.hpp"

namespace broadside {
namespace {

constexpr std::string_view every_other = "*";
constexpr std::string_view digits = "0123456789";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

// Blender numbers its copies with a dot and at least three digits, so deck_50.8 is no copy.
std::optional<std::string_view> original_of_copy(std::string_view name) {
  const std::size_t dot = name.find_last_not_of(digits);
  if (dot == name.npos || name[dot] != '.' || name.size() - dot <= 3) return std::nullopt;
  return name.substr(0, dot);
}

// Each number in a name that has "mm" after it: belt_307mm, "Deck 50,8 MM", 38mm_hull.001.
std::vector<double> thicknesses_in_name_mm(std::string name) {
  std::ranges::replace(name, ',', '.');
  std::ranges::replace(name, 'M', 'm');
  std::vector<double> found_mm;
  for (std::size_t at = name.find_first_of(digits); at != name.npos;
       at = name.find_first_of(digits, at)) {
    double value = 0;
    const char* end =
        std::from_chars(&name[at], name.data() + name.size(), value, std::chars_format::fixed).ptr;
    at = end - name.data();
    std::string_view unit = std::string_view(name).substr(at);
    if (unit.starts_with(' ') || unit.starts_with('_')) unit.remove_prefix(1);
    if (unit.starts_with("mm") && (unit.size() == 2 || !is_letter(unit[2]))) {
      found_mm.push_back(value);
    }
  }
  return found_mm;
}

const std::string& name_of(const Surface& surface) {
  return surface.material.empty() ? surface.object : surface.material;
}

std::string describe(const Surface& surface) {
  return fmt::format(
      "the faces of {} with {}",
      surface.object.empty() ? "an unnamed object" : "object " + in_quotes(surface.object),
      surface.material.empty() ? "no material" : "material " + in_quotes(surface.material));
}

std::string entry_cure(const Surface& surface) {
  const std::string& name = name_of(surface);
  if (name.empty()) return "give their thickness in mm under [plates], as in `\"*\" = 19`";
  return fmt::format("give their thickness in mm under [plates], as in `{} = 19`", in_quotes(name));
}

Plate read_entry(const TomlValue& entry) {
  Plate plate{std::string(entry.key())};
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
  const TomlTable table = entry.table({"thickness_mm", "quality"});
  plate.thickness_mm = table.at("thickness_mm").number(thickness_range_mm);
  table.read("quality", {0.01, 100}, plate.quality);
  return plate;
}

}  // namespace

PlateTable::PlateTable(const TomlTable& ship)
    : blamed_(ship.find("plates").value_or(ship.at("mesh"))) {
  if (const auto plates = ship.find("plates")) {
    for (const TomlValue& entry : plates->entries())
      entries_.emplace(entry.key(), read_entry(entry));
  }
}

const Plate* PlateTable::find_entry(std::string_view name) const {
  for (std::optional tried = name; tried && !tried->empty(); tried = original_of_copy(*tried)) {
    if (const auto found = entries_.find(*tried); found != entries_.end()) return &found->second;
  }
  return nullptr;
}

std::optional<Plate> PlateTable::plate_from_mesh(const Surface& surface) const {
  if (surface.thickness_mm) return checked(surface, {name_of(surface), *surface.thickness_mm});
  for (const std::string* name : {&surface.material, &surface.object}) {
    const std::vector<double> found_mm = thicknesses_in_name_mm(*name);
    if (found_mm.size() == 1) return checked(surface, {*name, found_mm.front()});
    if (found_mm.size() > 1) {
      blamed_.refuse(fmt::format("{} have more than one thickness in their name; {}",
                                 describe(surface), entry_cure(surface)));
    }
  }
  return std::nullopt;
}

Plate PlateTable::checked(const Surface& surface, Plate plate) const {
  const auto [min_mm, max_mm] = thickness_range_mm;
  if (!(plate.thickness_mm >= min_mm && plate.thickness_mm <= max_mm)) {
    blamed_.refuse(fmt::format("the mesh makes {} {} mm thick, which is not from {} to {}; {}",
                               describe(surface), plate.thickness_mm, min_mm, max_mm,
                               entry_cure(surface)));
  }
  return plate;
}

Plate PlateTable::plate_of(const Surface& surface) const {
  if (const Plate* entry = find_entry(surface.material)) return *entry;
  if (const Plate* entry = find_entry(surface.object)) return *entry;
  if (auto plate = plate_from_mesh(surface)) return std::move(*plate);
  if (const Plate* entry = find_entry(every_other)) {
    Plate plate = *entry;
    if (!name_of(surface).empty()) plate.name = name_of(surface);
    return plate;
  }
  blamed_.refuse(fmt::format("{} have no thickness; {}", describe(surface), entry_cure(surface)));
}

}  // namespace broadside
