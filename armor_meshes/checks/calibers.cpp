#include "armor_meshes/checks/calibers.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

namespace broadside {

std::optional<Fit> Calibers::fit_along(const Segment& path) const {
  Fit fit;
  std::vector<Opening> found;
  for (const double caliber_mm : all_mm) {
    for (const OpeningFinder* part : openings) {
      part->find(path, caliber_mm / 1000, found);
      for (const Opening& opening : found) {
        fit.width_mm = std::min(fit.width_mm.value_or(caliber_mm), opening.width_m * 1000);
      }
    }
    if (fit.width_mm) break;
    fit.calibers_mm.push_back(caliber_mm);
  }
  if (fit.width_mm && fit.calibers_mm.empty()) return std::nullopt;
  return fit;
}

std::string Calibers::describe(const Fit& fit) const {
  const std::span fitting_mm(fit.calibers_mm);
  if (fitting_mm.empty()) return "";
  if (fitting_mm.size() == all_mm.size()) {
    return fmt::format(", and every shell fits through, up to {:g} mm", all_mm.back());
  }
  return fmt::format(", and shells of {:g}{}{:g} mm fit through, but not those of {:g} mm",
                     fmt::join(fitting_mm.first(fitting_mm.size() - 1), ", "),
                     fitting_mm.size() > 1 ? " and " : "", fitting_mm.back(),
                     all_mm[fitting_mm.size()]);
}

}  // namespace broadside
