#include "server/battle/damage/flooding.hpp"

#include <algorithm>

#include "ballistics/math.hpp"
#include "server/battle/damage/compartment_neighbors.hpp"

namespace broadside {
namespace {

// What a compartment holds up to the waterline. A list can put a hole under water in one that is
// wholly above it, so each holds something.
double capacity_m3(const Compartment& compartment) {
  const double submerged_share = -compartment.box.min_m.y / compartment.box.size_m().y;
  return compartment.volume_m3 * std::clamp(submerged_share, 0.1, 1.0);
}

// The volume that each compartment gains from its neighbors in a second. It sums to nothing.
std::vector<double> seepage_m3_per_s(const Ship& ship, const std::vector<Compartment>& layout,
                                     const Rules& rules) {
  std::vector<double> gains(layout.size());
  for (std::size_t from = 0; from < layout.size(); ++from) {
    if (ship.compartments[from].water == 0) continue;
    for (std::size_t to = 0; to < layout.size(); ++to) {
      const double head = ship.compartments[from].water - ship.compartments[to].water;
      if (head <= 0 || layout[to].box.min_m.y >= 0 || !are_neighbors(layout[from], layout[to]))
        continue;
      const double flow = rules.water_seep_per_s * head *
                          std::min(capacity_m3(layout[from]), capacity_m3(layout[to]));
      gains[from] -= flow;
      gains[to] += flow;
    }
  }
  return gains;
}

// A weight off the centerline heels a ship until tan(list) = moment / (displacement · metacentric
// height). The water lies halfway between its compartment's middle and the holes.
void weigh_water(Ship& ship, const ShipClass& ship_class, const Rules& rules) {
  double water_m3 = 0;
  double moment_m4 = 0;
  for (std::size_t i = 0; i < ship.compartments.size(); ++i) {
    const Compartment& compartment = ship_class.compartments[i];
    const double held_m3 = ship.compartments[i].water * capacity_m3(compartment);
    water_m3 += held_m3;
    moment_m4 += held_m3 * (compartment.box.center_m().x + ship.compartments[i].holes_x_m / 2);
  }
  const double displaced_m3 = mass_t(ship_class) / sea_water_t_per_m3;
  const double beam_m = hull_bounds(ship_class).size_m().x;
  ship.flooded_share = water_m3 / displaced_m3;
  // Water to port takes that side down, which is a negative roll.
  const double list_rad =
      math::atan2(-moment_m4, displaced_m3 * rules.metacentric_height_beams * beam_m);
  ship.list_goal_rad =
      std::clamp(list_rad, -radians(rules.list_max_deg), radians(rules.list_max_deg));
}

}  // namespace

void open_hole(Ship& ship, std::uint32_t compartment, const PendingEffect::Hole& hole,
               const Attribution& attribution, const TickContext& context) {
  if (hole.inflow_m3_per_s == 0) return;
  CompartmentState& state = ship.compartments[compartment];
  if (state.inflow_m3_per_s == 0)
    context.emit_change(ship, compartment, attribution, CompartmentChange::flooding_started);
  const double x_m =
      hole.ship_x_m - context.class_of(ship).compartments[compartment].box.center_m().x;
  state.inflow_m3_per_s += hole.inflow_m3_per_s;
  state.holes_x_m += (x_m - state.holes_x_m) * (hole.inflow_m3_per_s / state.inflow_m3_per_s);
}

void plug_holes(Ship& ship, std::uint32_t compartment, const TickContext& context) {
  double& inflow_m3_per_s = ship.compartments[compartment].inflow_m3_per_s;
  if (inflow_m3_per_s == 0) return;
  inflow_m3_per_s = 0;
  context.emit_change(ship, compartment, {context.tick_start_s()},
                      CompartmentChange::flooding_ended);
}

void spread_water(Ship& ship, double step_s, const TickContext& context) {
  const bool is_holed = std::ranges::any_of(
      ship.compartments, [](const CompartmentState& one) { return one.inflow_m3_per_s > 0; });
  if (!is_holed && ship.flooded_share == 0) return;

  const ShipClass& ship_class = context.class_of(ship);
  const Rules& rules = context.rules();
  const std::vector<double> seepage = seepage_m3_per_s(ship, ship_class.compartments, rules);
  const double pumped_per_s = is_holed ? 0 : rules.water_pumped_per_s;
  for (std::size_t i = 0; i < seepage.size(); ++i) {
    CompartmentState& state = ship.compartments[i];
    const double gain_m3_per_s = state.inflow_m3_per_s * (1 - state.water) + seepage[i];
    const double rise_per_s =
        gain_m3_per_s / capacity_m3(ship_class.compartments[i]) - pumped_per_s;
    state.water = std::clamp(state.water + rise_per_s * step_s, 0.0, 1.0);
  }
  weigh_water(ship, ship_class, rules);
}

}  // namespace broadside
