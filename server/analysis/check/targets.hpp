#pragma once

#include <functional>
#include <variant>

#include "server/analysis/check/ship_check.hpp"

// Works out what the argument of `check` refers to, and checks each file by its kind.
namespace broadside {

enum class TargetKind { ship, mesh, map, shell, scenario, directory, unknown };

std::string_view target_kind_name(TargetKind kind);

struct ShellCheck {
  std::vector<ShellType> shells;  // A spreadsheet holds several.
  std::vector<Problem> problems;
};

struct ScenarioCheck {
  std::size_t ships = 0;
  std::size_t shots = 0;
  std::vector<Problem> problems;
};

// What could not be loaded far enough for a report.
struct Unusable {
  std::vector<Problem> problems;
};

struct CheckTarget {
  using Check = std::variant<Unusable, ShipCheck, MapCheck, ShellCheck, ScenarioCheck>;

  std::string name;
  TargetKind kind;
  Check check;

  const std::vector<Problem>& problems() const;
};

struct CheckReport {
  std::vector<CheckTarget> targets;  // Exactly one, unless the report is of a directory.
  bool is_of_directory = false;

  bool is_ok() const;  // Whether there is no error.
};

// Runs a check. An InputError makes the target unusable.
CheckTarget try_target(std::string name, TargetKind kind,
                       const std::function<CheckTarget::Check()>& check);

// `subject` is a name, a file or a directory. Bad input is reported, and never thrown.
CheckReport check_targets(const std::string& subject, const ContentSource& source,
                          std::optional<double> fallback_mm);

}  // namespace broadside
