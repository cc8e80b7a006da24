#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "ballistics/rules.hpp"
#include "ballistics/shell_type.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Reads a shell from a file, from values, or from both. The caller sets the name. Throws
// InputError.
ShellType read_shell_file(const std::optional<std::filesystem::path>& file,
                          const std::vector<TomlOverride>& values = {});

// Lists the keys that a kind of shell uses in a ruleset's table.
std::vector<std::string_view> shell_table_keys(const Ruleset& ruleset, ShellKind kind);

}  // namespace broadside
