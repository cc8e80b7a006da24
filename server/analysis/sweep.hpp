#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/analysis/engagement.hpp"
#include "server/analysis/parallel.hpp"
#include "server/analysis/shot_record.hpp"

// Many shots with dispersion at each range and angle, each at an undamaged ship.
namespace broadside {

// The first three did damage. Of the rest, `passed` got through every plate that it met.
enum class ShotOutcome { citadel, penetration, overpenetration, ricochet, stopped, passed, miss };

inline constexpr auto shot_outcome_names = std::to_array<std::string_view>(
    {"citadel", "penetration", "overpenetration", "ricochet", "stopped", "passed", "miss"});

// A shot that did no damage goes by the last plate that turned or stopped it.
ShotOutcome outcome_of(const ShotRecord& record);

// How the gun scatters, and where those figures are from.
struct Scatter {
  Dispersion dispersion;
  double full_range_m = 0;
  std::string source;  // Such as "battery main of iowa". Safe to print.
};

// That of the first battery in a catalog that fires the shell.
std::optional<Scatter> battery_scatter(const Catalog& catalog, std::uint32_t shell_type);

// That of the battery whose shell this one is a variant of: a shell with its caliber, or with its
// mass and muzzle speed. The shell that differs in the fewest figures wins, then one of the same
// file name, then the first.
std::optional<Scatter> variant_scatter(std::span<const Catalog* const> catalogs,
                                       const ShellType& shell);

// That of a battleship, a cruiser or a destroyer, by caliber.
Scatter typical_scatter(const ShellModel& shell);

struct SweepPlan {
  std::vector<double> ranges_m;
  std::vector<double> angles_deg;
  std::uint32_t shots = 0;  // At each range and angle.
  Scatter scatter;
};

// Counts alone, so that the order of adding cannot change a bit.
struct OutcomeCounts {
  std::array<std::uint64_t, shot_outcome_names.size()> by_outcome{};
  std::map<double, std::uint64_t> by_damage;  // An undamaged ship takes one amount for each class.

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

// The cells by range, then by angle. Shot n of every cell draws the random numbers of a match's
// shell n, so a cell does not depend on which others are asked for. Throws InputError at a range
// out of reach or too many cells, before it fires.
std::vector<SweepCell> sweep(const Engagement& engagement, const SweepPlan& plan,
                             const ParallelOptions& parallel);

}  // namespace broadside
