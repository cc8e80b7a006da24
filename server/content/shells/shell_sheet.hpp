#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/content/toml/toml_table.hpp"

// Shells in a spreadsheet's CSV, one in each row. docs/files.md has the format.
namespace broadside {

struct ShellRow {
  std::string name;
  std::vector<TomlOverride> values;  // As the keys of a shell file. There is at least one.
};

bool names_a_sheet(const std::filesystem::path& file);

// Returns no rows if the file has no header for shells. Throws InputError.
std::vector<ShellRow> read_shell_sheet(const std::filesystem::path& file);

}  // namespace broadside
