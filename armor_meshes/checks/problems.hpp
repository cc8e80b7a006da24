#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside {

enum class Severity { error, warning };

// Which shells fit through a gap in the armor.
struct Fit {
  std::vector<double> calibers_mm;  // Smallest first.
  std::optional<double> width_mm;   // It is measured only if some shell does not fit.
};

struct Problem {
  Severity severity = Severity::warning;
  std::string_view kind;  // A literal such as "crack", by which programs tell problems apart.
  std::string message;    // Safe to print. It reads "cause; fix".
  std::optional<Vec3> at_m;
  std::optional<Fit> fit;  // Only for a gap.

  // What an editor should select. A check names a compartment, or triangles of the armor that it
  // was given, and its caller adds their objects.
  std::vector<std::uint32_t> faces;
  std::vector<std::string> objects;
  std::vector<Vec3> more_points_m;
  std::optional<std::string> compartment;
};

// Collects a ship's problems. It keeps the first few of each kind, and counts the rest.
class Problems {
 public:
  static constexpr std::size_t per_kind_max = 10;

  void add(Problem problem);
  void warn(std::string_view kind, std::string message, std::optional<Vec3> at_m = {});

  // If this kind is full, counts one more and returns true, so that the caller can skip formatting
  // its message.
  bool skips(std::string_view kind);

  // Lists errors first, grouped by kind. A kind that overflowed ends with a count of the rest.
  std::vector<Problem> list() const;

 private:
  struct Kind {
    std::vector<Problem> kept;
    std::size_t left_out = 0;
  };

  std::map<std::string_view, Kind> kinds_;
};

// Rounds each coordinate to a multiple of 1 / `steps_per_m`. No coordinate is then -0.
Vec3 rounded_point(Vec3 point_m, double steps_per_m);

// Formats a point for a message, to a tenth of a millimeter: "(12.5, 0, -3.0001)".
std::string coordinates(Vec3 point_m);

}  // namespace broadside
