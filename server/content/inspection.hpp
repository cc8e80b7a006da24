#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "broadside/input_error.hpp"

namespace broadside {

enum class ThicknessSource { none, table, extras, name, wildcard, option, attribute };

// Collects what a loader finds. For a report, the loader adds details, and records errors instead
// of throwing at the first. A ship that was loaded with errors must not be used in a battle.
struct Inspection {
  std::optional<double> fallback_mm;  // Applies to plates that have no thickness.

  std::filesystem::path mesh_file;
  std::vector<ThicknessSource> sources;  // One for each plate.
  Problems problems;

  // The cheap warnings that every user of the file should see. Each is in `problems` too.
  std::vector<std::string> warnings;

  // Without it the file loads as for a battle: errors are thrown, and only `warnings` is of use.
  bool is_for_report = true;

  void warn_of_file(std::string_view kind, std::string message, std::optional<Vec3> at_m = {}) {
    if (problems.skips(kind)) return;
    warnings.push_back(message);
    problems.warn(kind, std::move(message), at_m);
  }
};

inline bool is_for_report(const Inspection* inspection) {
  return inspection != nullptr && inspection->is_for_report;
}

// Runs a loading step. An InputError is recorded if the inspection is for a report, or else
// rethrown.
template <class Step>
void try_or_report(Inspection* inspection, std::string_view kind, Step step) {
  try {
    step();
  } catch (const InputError& error) {
    if (!is_for_report(inspection)) throw;
    inspection->problems.add({Severity::error, kind, error.what()});
  }
}

}  // namespace broadside
