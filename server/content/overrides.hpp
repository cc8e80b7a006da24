#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/toml/toml_table.hpp"

namespace broadside {

// The changes of one run, each written as NAME.KEY=VALUE. Its functions throw InputError.
class Overrides {
 public:
  explicit Overrides(std::span<const std::string> texts);

  // Returns the overrides of a ship, a shell, a map or "constants", and counts them as used.
  std::vector<TomlOverride> take(std::string_view name);

  // Overrides of constants are exempt, because they belong to no file.
  void require_all_used() const;

 private:
  struct Entry {
    TomlOverride change;  // Its key still begins with the name.
    bool is_used = false;
  };

  std::vector<Entry> entries_;
  std::vector<std::string> names_taken_;
};

}  // namespace broadside
