#include "ballistics/water.hpp"

#include <algorithm>
#include <limits>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

double drag_per_m(const ShellModel& shell) {
  const ShellType& type = shell.type();
  const double caliber_m = type.caliber_mm / 1000;
  return shell.rules().water_drag_kg_per_m3 * type.water_drag * caliber_m * caliber_m /
         type.mass_kg;
}

}  // namespace

WaterRun::WaterRun(const ShellModel& shell, const FlightState& start)
    : start_(start), drag_per_m_(drag_per_m(shell)) {}

// From v = v₀·exp(−k·x) it follows that x = ln(1 + k·v₀·t) / k and v = v₀ / (1 + k·v₀·t).
FlightState WaterRun::state(double time_s) const {
  const double braking = drag_per_m_ * length(start_.velocity_mps) * time_s;
  const double unbraked_s = braking > 0 ? time_s * math::log1p(braking) / braking : time_s;
  return {start_.position_m + start_.velocity_mps * unbraked_s,
          start_.velocity_mps / (1 + braking)};
}

double WaterRun::surfaces_s() const {
  if (start_.velocity_mps.y <= 0) return std::numeric_limits<double>::infinity();
  const double unbraked_s = std::max(0.0, -start_.position_m.y / start_.velocity_mps.y);
  const double folds = drag_per_m_ * length(start_.velocity_mps) * unbraked_s;
  return folds > 0 ? unbraked_s * math::expm1(folds) / folds : unbraked_s;
}

}  // namespace broadside
