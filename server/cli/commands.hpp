#pragma once

#include <vector>

#include "server/cli/command_line.hpp"

// Each command is one file of the same name.
namespace broadside {

Subcommand run_command();
Subcommand table_command();

// In the order of the help.
inline std::vector<Subcommand> all_commands() { return {run_command(), table_command()}; }

}  // namespace broadside
