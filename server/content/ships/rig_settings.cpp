#include "server/content/ships/rig_settings.hpp"

#include <utility>

#include <fmt/core.h>

#include "common/text.hpp"

namespace broadside {

std::string_view property(const Properties& properties, std::string_view key) {
  const auto found = properties.find(key);
  return found == properties.end() ? std::string_view() : trimmed(found->second);
}

std::optional<bool> flag_property(const Properties& properties, std::string_view key) {
  const std::string text = lowered(property(properties, key));
  const std::optional<double> number = parse_number<double>(text);
  if (text == "true" || number == 1.0) return true;
  if (text.empty() || text == "false" || number == 0.0) return false;
  return std::nullopt;
}

RigSettings::RigSettings(const TomlTable& file, std::optional<TomlTable> entry,
                         std::string_view object, Properties properties)
    : mesh_key_(file.at("mesh")),
      entry_(std::move(entry)),
      object_(object),
      properties_(std::move(properties)) {}

std::optional<TomlValue> RigSettings::in_file(std::string_view key) const {
  return entry_ ? entry_->find(key) : std::nullopt;
}

void RigSettings::refuse(std::string_view key, std::string_view problem) const {
  if (const auto value = in_file(key)) value->refuse(fmt::format("{} {}", value->name(), problem));
  mesh_key_.refuse(
      fmt::format("the property {} of object {} {}", key, in_quotes(object_), problem));
}

double RigSettings::parsed(std::string_view key, std::string_view text, Range range) const {
  const std::optional<double> value = parse_number<double>(trimmed(text));
  if (value && range.holds(*value)) return *value + 0.0;
  refuse(key, fmt::format("cannot have {}; give a number from {} to {}", in_quotes(text), range.min,
                          range.max));
}

std::optional<double> RigSettings::number(std::string_view key, Range range) const {
  if (const auto value = in_file(key)) return value->number(range);
  const std::string_view text = property(properties_, key);
  if (text.empty()) return std::nullopt;
  return parsed(key, text, range);
}

std::optional<std::array<double, 2>> RigSettings::pair(std::string_view key, Range first,
                                                       Range second) const {
  if (const auto value = in_file(key)) {
    const std::vector<TomlValue> items = value->list(2, 2);
    return std::array{items[0].number(first), items[1].number(second)};
  }
  std::string_view text = property(properties_, key);
  if (text.empty()) return std::nullopt;
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::vector<std::string_view> items = split_at_commas(text);
  if (items.size() != 2) {
    refuse(key, fmt::format("cannot be {}; give two numbers, as in [-5, 45]", in_quotes(text)));
  }
  return std::array{parsed(key, items[0], first), parsed(key, items[1], second)};
}

bool RigSettings::is_true(std::string_view key) const {
  if (const auto value = in_file(key)) return value->boolean();
  const std::optional<bool> flag = flag_property(properties_, key);
  if (!flag) refuse(key, "is neither true nor false; set it to one of them, or to 1 or 0");
  return *flag;
}

}  // namespace broadside
