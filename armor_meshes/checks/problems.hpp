#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside {

enum class Severity { error, warning };

struct Problem {
  Severity severity = Severity::warning;
  std::string_view kind;  // A literal such as "crack", by which programs tell problems apart.
  std::string message;    // Printable: "the cause; the cure".
  std::optional<Vec3> at_m;
};

// What is wrong with a ship. It keeps the first few problems of each kind, and counts the rest.
class Problems {
 public:
  static constexpr std::size_t per_kind_max = 10;

  void add(Problem problem);
  void warn(std::string_view kind, std::string message, std::optional<Vec3> at_m = {});

  // Counts one more of a kind that is full, which saves the caller the wording of it.
  bool skips(std::string_view kind);

  // Errors first, and each kind together, ending in a line for any that were left out.
  std::vector<Problem> list() const;

 private:
  struct Kind {
    std::vector<Problem> kept;
    std::size_t left_out = 0;
  };

  std::map<std::string_view, Kind> kinds_;
};

// For a message, to a tenth of a millimeter: "(12.5, 0, -3.0001)".
std::string coordinates(Vec3 point_m);

}  // namespace broadside
