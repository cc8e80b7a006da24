#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/analysis/parallel.hpp"
#include "server/analysis/scenario/shot_record.hpp"
#include "server/analysis/shot/engagement.hpp"

// Fires many shots with dispersion at each range and angle, each at an undamaged ship.
namespace broadside {

// A shot of the first three kinds did damage. One that `passed` got through every plate that it
// met, and did none.
enum class ShotOutcome { citadel, penetration, overpenetration, ricochet, stopped, passed, miss };

inline constexpr auto shot_outcome_names = std::to_array<std::string_view>(
    {"citadel", "penetration", "overpenetration", "ricochet", "stopped", "passed", "miss"});

// A shot that did no damage is classified by the last plate that deflected or stopped it.
ShotOutcome outcome_of(const ShotRecord& record);

// How the gun scatters, and where those figures are from.
struct Scatter {
  Dispersion dispersion;
  double full_range_m = 0;
  std::string source;  // Such as "battery main of iowa". Safe to print.
};

// Returns the dispersion of the first battery in the catalog that fires the shell.
std::optional<Scatter> battery_scatter(const Catalog& catalog, std::uint32_t shell_type);

// Returns the dispersion of a battery that fires a similar shell: one with the same caliber, or the
// same mass and muzzle speed. It prefers the shell that differs in the fewest values, then one with
// the same file name, then the first.
std::optional<Scatter> variant_scatter(std::span<const Catalog* const> catalogs,
                                       const ShellType& shell);

// Returns the dispersion of a typical battleship, cruiser or destroyer, chosen by caliber.
Scatter typical_scatter(const ShellModel& shell);

struct SweepPlan {
  std::vector<double> ranges_m;
  std::vector<double> angles_deg;
  std::uint32_t shots = 0;  // At each range and angle.
  Scatter scatter;
};

// It holds only integer counts, so the result does not depend on the order of addition.
struct OutcomeCounts {
  std::array<std::uint64_t, shot_outcome_names.size()> by_outcome{};
  std::map<double, std::uint64_t> by_damage;  // Each class has one amount, and one for a dud.

  void add(const ShotRecord& record);
  void add(const OutcomeCounts& other);

  std::uint64_t shots() const;
  double share(std::size_t outcome) const;
  double mean_damage() const;  // Misses count.

  bool operator==(const OutcomeCounts&) const = default;
};

struct SweepCell {
  double range_m;
  double angle_deg;
  OutcomeCounts counts;
};

inline constexpr std::size_t sweep_cells_max = 100'000;

// Returns the cells by range, then by angle. Shot n of every cell draws the random numbers of a
// battle's shell n, so a cell does not depend on which others are requested. Throws InputError
// before firing if a range is out of reach or there are too many cells.
std::vector<SweepCell> sweep(const Engagement& engagement, const SweepPlan& plan,
                             const ParallelOptions& parallel);

}  // namespace broadside
