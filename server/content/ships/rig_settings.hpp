#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "armor_meshes/triangle_mesh.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Returns an empty string if there is no such property.
std::string_view property(const Properties& properties, std::string_view key);

// A missing property is false. Returns nothing if it is neither true nor false.
std::optional<bool> flag_property(const Properties& properties, std::string_view key);

// The settings of a turret or a compartment. Each comes from its entry in the ship file, or else
// from the properties of its object in the mesh. Either may be missing. Functions throw InputError.
class RigSettings {
 public:
  RigSettings(const TomlTable& file, std::optional<TomlTable> entry, std::string_view object = {},
              Properties properties = {});

  std::optional<TomlValue> in_file(std::string_view key) const;
  std::optional<double> number(std::string_view key, Range range) const;
  std::optional<std::array<double, 2>> pair(std::string_view key, Range first, Range second) const;
  bool is_true(std::string_view key) const;

  // The message starts with the setting's name, and `problem` continues it.
  [[noreturn]] void refuse(std::string_view key, std::string_view problem) const;

 private:
  double parsed(std::string_view key, std::string_view text, Range range) const;

  TomlValue mesh_key_;
  std::optional<TomlTable> entry_;
  std::string object_;
  Properties properties_;
};

}  // namespace broadside
