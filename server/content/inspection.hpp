#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "broadside/input_error.hpp"

namespace broadside {

enum class ThicknessSource { none, table, extras, name, wildcard, option };

// Makes a loader collect extra details for a report, and record errors instead of throwing at the
// first. A ship that was loaded with errors must not be used in a battle.
struct Inspection {
  std::optional<double> fallback_mm;  // Applies to plates that have no thickness.

  std::filesystem::path mesh_file;
  std::vector<ThicknessSource> sources;  // One for each plate.
  Problems problems;
};

// Runs a loading step. An InputError is recorded in the inspection if there is one, or else
// rethrown.
template <class Step>
void try_or_report(Inspection* inspection, std::string_view kind, Step step) {
  try {
    step();
  } catch (const InputError& error) {
    if (inspection == nullptr) throw;
    inspection->problems.add({Severity::error, kind, error.what()});
  }
}

}  // namespace broadside
