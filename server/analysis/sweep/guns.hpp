#pragma once

#include <optional>
#include <span>
#include <string>

#include "ballistics/shell_model.hpp"
#include "server/battle/catalog/catalog.hpp"

// Chooses the guns that the offline tools fire a shell from.
namespace broadside {

struct Guns {
  Dispersion dispersion;
  double full_range_m = 0;
  std::uint32_t count = 0;  // The most that can train on one bearing.
  double reload_s = 0;
  std::string ship;    // The class that has them. It is empty for typical guns.
  std::string source;  // Such as "battery main of iowa". Safe to print.

  double shots_per_minute() const { return count * 60 / reload_s; }
};

// Returns the first battery in the catalog that fires the shell.
std::optional<Guns> battery_guns(const Catalog& catalog, std::uint32_t shell_type);

// Returns a battery that fires a similar shell: one with the same caliber, or the same mass and
// muzzle speed. It prefers the shell that differs in the fewest values, then one with the same file
// name, then the first.
std::optional<Guns> variant_guns(std::span<const Catalog* const> catalogs, const ShellType& shell);

// Returns the guns of a typical battleship, cruiser or destroyer, chosen by caliber.
Guns typical_guns(const ShellModel& shell);

}  // namespace broadside
