#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/content/scenarios/scenario_file.hpp"

namespace broadside {

// What one shell did, gathered from events.
struct ShotRecord {
  ShellId shell_id = 0;
  std::vector<PlateHit> plates;
  bool entered_water = false;  // Or skipped off it.
  std::optional<EndReason> end;
  std::optional<DamageDealt> damage;  // Its worst hit, if it damaged several ships.

  // Ignores events that are not about this shell.
  void add(const Event& event);

  std::optional<DamageClass> damage_class() const;
};

// Returns the shell's id for a plate hit, a water entry, a shell's end or a shell's damage.
std::optional<ShellId> shell_id_of(const Event& event);

// Compares a scenario's events with its expectations. The scenario must outlive it.
class ExpectationCheck {
 public:
  explicit ExpectationCheck(const Scenario& scenario);

  void add(std::span<const Event> events);

  struct Result {
    std::size_t shots = 0;  // The number of shots that have expectations.
    std::size_t shots_failed = 0;
    std::vector<std::string> differences;  // Each reads "file:line: shot 2: expected …, got …".
  };

  // Call it after every shell has ended.
  Result result() const;

 private:
  const Scenario& scenario_;
  std::map<ShellId, ShotRecord> records_;
};

}  // namespace broadside
