#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "ballistics/rules.hpp"
#include "ballistics/shell_type.hpp"

namespace broadside {

// Reads a shell file. The caller sets the name. Throws InputError.
ShellType read_shell_file(const std::filesystem::path& file);

// Lists the keys that a kind of shell uses in a ruleset's table.
std::vector<std::string_view> shell_table_keys(const Ruleset& ruleset, ShellKind kind);

}  // namespace broadside
