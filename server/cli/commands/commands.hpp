#pragma once

#include <vector>

#include "server/cli/command_line.hpp"

// Each command is one file of the same name.
namespace broadside {

Subcommand bots_command();
Subcommand check_command();
Subcommand compare_command();
Subcommand demo_command();
Subcommand duel_command();
Subcommand export_command();
Subcommand replay_command();
Subcommand run_command();
Subcommand serve_command();
Subcommand shot_command();
Subcommand sweep_command();
Subcommand table_command();
Subcommand token_command();

// The commands that only compute, and have `--json`. The C interface runs them too.
inline std::vector<Subcommand> analysis_commands() {
  return {shot_command(), table_command(), sweep_command(), compare_command(), duel_command()};
}

// In the order of the help.
inline std::vector<Subcommand> all_commands() {
  return {demo_command(), serve_command(), bots_command(),  token_command(), replay_command(),
          run_command(),  shot_command(),  table_command(), sweep_command(), compare_command(),
          duel_command(), check_command(), export_command()};
}

}  // namespace broadside
