#pragma once

#include <vector>

#include "server/cli/command_line.hpp"

// Each command is one file of the same name.
namespace broadside {

Subcommand table_command();

// In the order of the help.
inline std::vector<Subcommand> all_commands() { return {table_command()}; }

}  // namespace broadside
