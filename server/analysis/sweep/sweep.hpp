#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/analysis/parallel.hpp"
#include "server/analysis/sweep/guns.hpp"
#include "server/analysis/sweep/shot_simulator.hpp"

// Fires many shots with dispersion at each range and angle, each at an undamaged ship.
namespace broadside {

// A shot of the first three kinds did damage. One that `passed` got through every plate that it
// met, and did none.
enum class ShotOutcome { citadel, penetration, overpenetration, ricochet, stopped, passed, miss };

inline constexpr auto shot_outcome_names = std::to_array<std::string_view>(
    {"citadel", "penetration", "overpenetration", "ricochet", "stopped", "passed", "miss"});

// Every outcome but the last is a hit.
inline constexpr std::size_t hit_outcomes = shot_outcome_names.size() - 1;

// A shot that did no damage is classified by the last plate that deflected or stopped it.
ShotOutcome outcome_of(const ShotRecord& record);

struct SweepPlan {
  std::vector<double> ranges_m;
  std::vector<double> angles_deg;
  std::uint32_t shots = 0;  // At each range and angle.
  Guns guns;
  std::uint32_t groups = 0;  // If set, the shots are also counted in this many groups.
};

// It holds only integer counts, so the result does not depend on the order of addition.
struct OutcomeCounts {
  std::array<std::uint64_t, shot_outcome_names.size()> by_outcome{};
  std::map<double, std::uint64_t> by_damage;   // Each class has one amount, and one for a dud.
  std::map<std::string, std::uint64_t> fires;  // Those started, by compartment.

  void add(const SimulatedShot& shot);
  void add(const OutcomeCounts& other);

  std::uint64_t shots() const;
  double share(std::size_t outcome) const;
  double mean_damage() const;  // Misses count.

  std::uint64_t hits() const;
  double hit_share() const;
  double share_of_hits(std::size_t outcome) const;  // It is 0 if nothing hit.

  bool operator==(const OutcomeCounts&) const = default;
};

struct SweepCell {
  double range_m;
  double angle_deg;
  OutcomeCounts counts;
  std::vector<OutcomeCounts> groups;  // Shot n is in group n modulo their number.
};

inline constexpr std::size_t sweep_cells_max = 100'000;

// Returns the cells by range, then by angle. Shot n of every cell draws the random numbers of a
// battle's shell n, so a cell does not depend on which others are requested. Throws InputError
// before firing if a range is out of reach or there are too many cells.
std::vector<SweepCell> sweep(const Engagement& engagement, const SweepPlan& plan,
                             const ParallelOptions& parallel);

}  // namespace broadside
