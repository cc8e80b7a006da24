#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "broadside/input_error.hpp"

namespace broadside {

enum class ThicknessSource { none, table, extras, name, wildcard, option };

// Given to a loader, it learns what a battle has no use for, and collects the faults that would
// otherwise end the loading. A ship that was loaded with errors is fit only to be reported on.
struct Inspection {
  std::optional<double> fallback_mm;  // Serves the plates that have no thickness.

  std::filesystem::path mesh_file;
  std::vector<ThicknessSource> sources;  // One for each plate.
  Problems problems;
};

// Takes a step of loading after whose failure an inspection can go on.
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
