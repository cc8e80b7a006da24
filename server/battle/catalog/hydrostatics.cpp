#include "server/battle/catalog/hydrostatics.hpp"

#include "ballistics/math.hpp"
#include "server/battle/catalog/catalog.hpp"

namespace broadside {
namespace {

// With this many columns, a box's moments of inertia are right to within 0.7%.
constexpr int columns_across = 12;
constexpr int columns_along = 32;

// Columns also end at the sides of this many of the largest compartments.
constexpr std::size_t aligned_compartments_max = 24;

// Armor that holds less than this share of the compartments' volume under water is not a hull,
// but only plates. Then the compartments stand for the hull.
constexpr double closed_hull_share = 0.25;

std::vector<double> column_borders_m(const ShipClass& ship, double Vec3::*axis, int count) {
  std::vector<const Compartment*> largest;
  for (const Compartment& compartment : ship.compartments) {
    if (compartment.is_in_hull()) largest.push_back(&compartment);
  }
  std::ranges::stable_sort(largest, std::greater(), &Compartment::volume_m3);
  largest.resize(std::min(largest.size(), aligned_compartments_max));

  const Box bounds = hull_bounds(ship);
  std::vector<double> borders_m{ship.armor.bounds().min_m.*axis, ship.armor.bounds().max_m.*axis};
  for (int i = 0; i <= count; ++i) {
    borders_m.push_back(mix(bounds.min_m, bounds.max_m, static_cast<double>(i) / count).*axis);
  }
  for (const Compartment* compartment : largest) {
    borders_m.insert(borders_m.end(), {compartment->box.min_m.*axis, compartment->box.max_m.*axis});
  }
  std::erase_if(borders_m, [](double border_m) { return !std::isfinite(border_m); });
  std::ranges::sort(borders_m);
  const auto is_same = [](double a_m, double b_m) { return b_m - a_m < 1e-3; };
  borders_m.erase(std::unique(borders_m.begin(), borders_m.end(), is_same), borders_m.end());
  return borders_m;
}

std::vector<double> heights_crossed_m(const ExactMesh& mesh, double x_m, double z_m) {
  std::vector<Crossing> crossings;
  if (mesh.size() > 0) {
    mesh.find_crossings(
        {{x_m, mesh.bounds().min_m.y - 0.5, z_m}, {x_m, mesh.bounds().max_m.y + 0.5, z_m}},
        crossings);
  }
  std::vector<double> heights_m(crossings.size());
  std::ranges::transform(crossings, heights_m.begin(),
                         [](const Crossing& crossing) { return crossing.point_m.y; });
  return heights_m;
}

// The armor and the compartments that one vertical line passes through.
struct ColumnSample {
  struct Layer {
    Stretch heights_m;
    std::size_t compartment;
  };

  ColumnSample(const ShipClass& ship, const VolumeColumn& footprint) : column(footprint) {
    const double x_m = column.x_m;
    const double z_m = column.z_m;
    const std::vector<double> armor_m = heights_crossed_m(ship.armor, x_m, z_m);
    if (!armor_m.empty()) armor = {armor_m.front(), armor_m.back()};
    for (std::size_t index = 0; index < ship.compartments.size(); ++index) {
      const Compartment& compartment = ship.compartments[index];
      const Box& box = compartment.box;
      if (compartment.turret || !box.holds({x_m, box.min_m.y, z_m})) continue;
      const std::vector<double> heights_m = compartment.mesh
                                                ? heights_crossed_m(*compartment.mesh, x_m, z_m)
                                                : std::vector{box.min_m.y, box.max_m.y};
      for (std::size_t i = 0; i + 1 < heights_m.size(); i += 2) {
        if (compartment.is_in_hull()) {
          layers.push_back({{heights_m[i], heights_m[i + 1]}, index});
          inside = {std::min(inside.from, heights_m[i]), std::max(inside.to, heights_m[i + 1])};
        } else if (heights_m[i] > 0) {
          deck_m = std::min(deck_m, heights_m[i]);
        }
      }
    }
  }

  VolumeColumn part(double bottom_m, double top_m) const {
    return {column.x_m, column.z_m, column.area_m2, bottom_m, top_m};
  }

  double submerged_m3(Stretch heights_m) const {
    return column.area_m2 * std::max(0.0, std::min(0.0, heights_m.to) - heights_m.from);
  }

  VolumeColumn column;
  Stretch armor{Box::endless, -Box::endless};   // From its lowest crossing to its highest.
  Stretch inside{Box::endless, -Box::endless};  // The same for the compartments of the hull.
  double deck_m = Box::endless;                 // Where superstructure begins.
  std::vector<Layer> layers;
};

// Gives each piece of the column between two heights to the smallest compartment that holds it.
void assign_to_compartments(const ColumnSample& sample, Stretch hull_m, const ShipClass& ship,
                            std::vector<Space>& compartments) {
  std::vector<double> heights_m;
  for (const ColumnSample::Layer& layer : sample.layers) {
    heights_m.push_back(std::clamp(layer.heights_m.from, hull_m.from, hull_m.to));
    heights_m.push_back(std::clamp(layer.heights_m.to, hull_m.from, hull_m.to));
  }
  std::ranges::sort(heights_m);
  for (std::size_t i = 0; i + 1 < heights_m.size(); ++i) {
    const double middle_m = (heights_m[i] + heights_m[i + 1]) / 2;
    std::optional<std::size_t> smallest;
    for (const auto& [layer_m, index] : sample.layers) {
      if (middle_m < layer_m.from || middle_m > layer_m.to) continue;
      if (!smallest ||
          ship.compartments[index].volume_m3 < ship.compartments[*smallest].volume_m3) {
        smallest = index;
      }
    }
    if (smallest) compartments[*smallest].add(sample.part(heights_m[i], heights_m[i + 1]));
  }
}

}  // namespace

Waterline waterline_of(double y_m, double pitch_rad, double roll_rad) {
  // Near its beam ends a ship has no waterline of this form, so the cosines are bounded.
  const math::SinCos pitch = math::sin_cos(pitch_rad);
  const math::SinCos roll = math::sin_cos(roll_rad);
  const double roll_cos = std::max(roll.cos, 0.05);
  const double up = std::max(pitch.cos, 0.05) * roll_cos;
  return {-y_m / up, -roll.sin / roll_cos, pitch.sin / up};
}

void Space::add(const VolumeColumn& column) {
  if (!(column.top_m > column.bottom_m)) return;
  columns_.push_back(column);
  volume_m3_ += column.area_m2 * (column.top_m - column.bottom_m);
}

Immersion Space::below(const Waterline& waterline) const {
  Immersion sum;
  for (const auto& [x_m, z_m, area_m2, bottom_m, top_m] : columns_) {
    const double y_m = waterline.y_at_m(x_m, z_m);
    if (y_m <= bottom_m) continue;
    const double volume_m3 = area_m2 * (std::min(y_m, top_m) - bottom_m);
    sum.volume_m3 += volume_m3;
    sum.moment_m4 += volume_m3 * z_m;
    if (y_m > top_m) continue;
    sum.area_m2 += area_m2;
    sum.area_moment_m3 += area_m2 * z_m;
    sum.area_inertia_m4 += area_m2 * z_m * z_m;
  }
  return sum;
}

Waterline Space::level_of(double water_m3, Waterline parallel) const {
  parallel.height_m = 0;
  Stretch heights_m{Box::endless, -Box::endless};
  for (const VolumeColumn& column : columns_) {
    const double slope_m = parallel.y_at_m(column.x_m, column.z_m);
    heights_m = {std::min(heights_m.from, column.bottom_m - slope_m),
                 std::max(heights_m.to, column.top_m - slope_m)};
  }
  // Newton's method, kept within bounds that close in on the answer.
  parallel.height_m = (heights_m.from + heights_m.to) / 2;
  for (int round = 0; round < 40 && !columns_.empty(); ++round) {
    const Immersion now = below(parallel);
    const double excess_m3 = now.volume_m3 - water_m3;
    if (std::abs(excess_m3) <= 1e-7 * volume_m3_) break;
    (excess_m3 > 0 ? heights_m.to : heights_m.from) = parallel.height_m;
    const double next_m = parallel.height_m - excess_m3 / std::max(now.area_m2, 1e-9);
    const bool is_inside = next_m > heights_m.from && next_m < heights_m.to;
    parallel.height_m = is_inside ? next_m : (heights_m.from + heights_m.to) / 2;
  }
  return parallel;
}

Hydrostatics::Hydrostatics(const ShipClass& ship_class)
    : compartments(ship_class.compartments.size()), length_m(hull_bounds(ship_class).size_m().z) {
  const std::vector<double> xs_m = column_borders_m(ship_class, &Vec3::x, columns_across);
  const std::vector<double> zs_m = column_borders_m(ship_class, &Vec3::z, columns_along);
  std::vector<ColumnSample> samples;
  double in_armor_m3 = 0;
  double in_compartments_m3 = 0;
  for (std::size_t i = 0; i + 1 < xs_m.size(); ++i) {
    for (std::size_t k = 0; k + 1 < zs_m.size(); ++k) {
      const ColumnSample& sample = samples.emplace_back(
          ship_class, VolumeColumn{(xs_m[i] + xs_m[i + 1]) / 2, (zs_m[k] + zs_m[k + 1]) / 2,
                                   (xs_m[i + 1] - xs_m[i]) * (zs_m[k + 1] - zs_m[k])});
      in_armor_m3 += sample.submerged_m3(sample.armor);
      in_compartments_m3 += sample.submerged_m3(sample.inside);
    }
  }

  const bool has_hull = in_armor_m3 >= closed_hull_share * in_compartments_m3;
  for (const ColumnSample& sample : samples) {
    Stretch hull_m = has_hull ? sample.armor : sample.inside;
    hull_m.to = std::min(hull_m.to, std::max(sample.deck_m, sample.inside.to));
    if (!(hull_m.to > hull_m.from)) continue;
    hull.add(sample.part(hull_m.from, hull_m.to));
    assign_to_compartments(sample, hull_m, ship_class, compartments);
  }
  // A compartment that falls between the columns gets a column of its own.
  for (std::size_t index = 0; index < compartments.size(); ++index) {
    const Compartment& compartment = ship_class.compartments[index];
    if (compartments[index].volume_m3() > 0 || !compartment.is_in_hull()) continue;
    const Box& box = compartment.box;
    compartments[index].add({box.center_m().x, box.center_m().z,
                             compartment.volume_m3 / box.size_m().y, box.min_m.y, box.max_m.y});
  }
  at_rest = hull.below({});
}

// Newton's method on the volume and its moment. Steps are bounded, ever more tightly, since the
// plane area vanishes where the deck goes under.
Waterline Hydrostatics::equilibrium(double water_m3, double water_moment_m4,
                                    Waterline guess) const {
  const double least_area_m2 = 1e-3 * at_rest.area_m2 + 1e-9;
  double step_max_m = 2;
  for (int round = 0; round < 50; ++round, step_max_m *= 0.9) {
    const Immersion now = hull.below(guess);
    const double lack_m3 = at_rest.volume_m3 + water_m3 - now.volume_m3;
    const double lack_m4 = at_rest.moment_m4 + water_moment_m4 - now.moment_m4;
    const double area_m2 = now.area_m2 + least_area_m2;
    const double inertia_m4 = now.area_inertia_m4 + least_area_m2 * (length_m * length_m / 12 + 1);
    const double determinant = area_m2 * inertia_m4 - now.area_moment_m3 * now.area_moment_m3;
    const double rise_m = (lack_m3 * inertia_m4 - lack_m4 * now.area_moment_m3) / determinant;
    const double tilt = (lack_m4 * area_m2 - lack_m3 * now.area_moment_m3) / determinant;
    const double step_m = std::abs(rise_m) + std::abs(tilt) * length_m / 2;
    const double share = step_m > step_max_m ? step_max_m / step_m : 1;
    guess.height_m += rise_m * share;
    guess.slope_z += tilt * share;
    if (step_m < 1e-5) break;
  }
  return guess;
}

}  // namespace broadside
