#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "ballistics/rules.hpp"
#include "ballistics/shell_type.hpp"

namespace broadside {

// What a shell file says, all but the name. Throws InputError.
ShellType read_shell_file(const std::filesystem::path& file);

// The keys that a kind of shell uses in its table for a ruleset.
std::vector<std::string_view> shell_table_keys(const Ruleset& ruleset, ShellKind kind);

}  // namespace broadside
