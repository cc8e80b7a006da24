#pragma once

#include "server/analysis/sweep/comparison.hpp"
#include "server/cli/tool_options.hpp"

namespace broadside {

// The shells and the targets of `sweep` or `compare`, each once and in the order given.
struct Roster {
  BattleSettings settings;
  std::shared_ptr<const Catalog> catalog;
  std::vector<std::uint32_t> shell_types;
  std::vector<Guns> guns;  // For each of `shell_types`.
  std::vector<std::uint32_t> ship_classes;

  // Takes indices into the lists above. The guns aim amidships.
  Matchup matchup(std::size_t shell, std::size_t ship) const;
};

// Each entry is a name or a path, and one for shells may be a .csv file. Throws InputError.
Roster load_roster(const ToolArguments& arguments, std::span<const std::string> shells,
                   std::span<const std::string> ships);

}  // namespace broadside
