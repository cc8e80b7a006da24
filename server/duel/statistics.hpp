#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "server/battle/battle.hpp"

namespace broadside {

// Sums over the ships of one class, in both teams. Damage is that dealt to enemies.
struct ClassTotals {
  double ships = 0;
  double sunk = 0;
  double afloat_s = 0;
  double unseen_s = 0;
  double time_to_sink_s = 0;  // From the first damage that a ship took until it sank.
  double shells_fired = 0;    // This and the next count only the guns that a player fires.
  double ap_fired = 0;
  double torpedoes_launched = 0;
  double torpedoes_hit = 0;
  double consumables_used = 0;
  std::map<DamageCause, double> damage;

  double all_damage() const;
  void add(const ClassTotals& other);
  bool operator==(const ClassTotals&) const = default;
};

struct MatchOutcome {
  std::uint64_t seed = 0;
  Ending ending;
  double duration_s = 0;
  std::vector<std::uint32_t> points;  // Empty if the mode has none.

  bool operator==(const MatchOutcome&) const = default;
};

// The figures of one or more matches.
struct DuelStatistics {
  std::vector<MatchOutcome> outcomes;
  std::map<std::uint32_t, ClassTotals> classes;  // Keyed by index into Catalog::ship_classes.
  std::optional<double> first_shot_s;
  double longest_stall_s = 0;  // The longest that a ship afloat stayed within 100 m of one place.
  double friendly_damage = 0;

  ClassTotals all_classes() const;
  void add(const DuelStatistics& other);
  bool operator==(const DuelStatistics&) const = default;
};

// Measures one match from its true state, which its bots do not see.
class MatchTally {
 public:
  // The battle must outlive the tally.
  explicit MatchTally(const Battle& battle) : battle_(battle) {}

  void add_tick(const TickReport& report);
  DuelStatistics finish(const Ending& ending);

 private:
  struct ShipTally {
    ClassTotals totals{.ships = 1};
    std::optional<double> first_damaged_s;
    Vec3 anchor_m;  // The ship has been near this place since `anchored_s`.
    double anchored_s = 0;
  };

  void add_event(const Event& event);
  void add_shell(const ShellFired& fired, double time_s);
  void add_damage(const DamageDealt& damage, double time_s);
  void add_first_shot(double time_s);

  const Battle& battle_;
  std::vector<ShipTally> ships_;  // Indexed by id - 1.
  DuelStatistics statistics_;
};

struct Interval {
  double low = 0;
  double high = 0;
};

// Returns Wilson's 95% confidence interval for a rate. Unlike the normal approximation, it holds
// for few trials and for rates near 0 or 1.
Interval confidence_interval(double successes, double trials);

}  // namespace broadside
