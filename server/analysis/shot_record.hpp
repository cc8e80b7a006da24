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
  bool entered_water = false;
  std::optional<EndReason> end;
  std::optional<DamageDealt> damage;  // Its worst hit, should it damage several ships.

  // Passes over what is not about this shell.
  void add(const Event& event);

  std::optional<DamageClass> damage_class() const;
};

// The shell that an event tells of, if it is a hit, an entry into water, an end or a shell's
// damage.
std::optional<ShellId> shell_id_of(const Event& event);

// Holds a scenario's events against its expectations. The scenario must outlive it.
class ExpectationCheck {
 public:
  explicit ExpectationCheck(const Scenario& scenario);

  void add(std::span<const Event> events);

  struct Result {
    std::size_t shots = 0;  // That have expectations.
    std::size_t shots_failed = 0;
    std::vector<std::string> differences;  // Each reads "file:line: shot 2: expected …, got …".
  };

  // Once every shell has ended.
  Result result() const;

 private:
  const Scenario& scenario_;
  std::map<ShellId, ShotRecord> records_;
};

}  // namespace broadside
