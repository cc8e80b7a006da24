#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "broadside/commands.hpp"
#include "server/battle/settings.hpp"
#include "server/content/library.hpp"
#include "server/content/scenarios/expectation.hpp"

namespace broadside {

struct Shot {
  LaunchShell launch;
  std::string place;  // "file:line", for messages.
  std::optional<Expectation> expectation;
};

// Ships on set courses, and shells fired at set times.
struct Scenario {
  BattleSettings settings;
  std::shared_ptr<const Catalog> catalog;
  std::vector<SpawnShip> ships;  // In order of id, from 1.
  std::vector<Shot> shots;       // In order of id, from 1: by time, then as in the file.
  double duration_s = 0;         // It runs at least this long, and until every shell has ended.
};

// Throws InputError.
Scenario read_scenario_file(const std::filesystem::path& file, const ContentSource& source);

}  // namespace broadside
