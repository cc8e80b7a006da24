#include "server/battle/damage/flooding.hpp"

#include <algorithm>
#include <utility>

#include "server/battle/catalog/hydrostatics.hpp"
#include "server/battle/damage/buoyancy.hpp"
#include "server/battle/damage/compartment_neighbors.hpp"

namespace broadside {
namespace {

// The share of Torricelli's flow that gets through a sharp-edged hole.
constexpr double discharge_share = 0.6;

// A compartment keeps this many holes. A further hole is merged into the nearest.
constexpr std::size_t holes_max = 8;

// A ship that cannot sink takes in no more than this share of what would sink it.
constexpr double unsinkable_reserve_share = 0.9;

// How far a hole is below a water surface, square to that surface.
double depth_m(const Hole& hole, const Compartment& compartment, const Waterline& surface) {
  const Vec3 at_m = compartment.box.center_m() + Vec3{hole.x_m, 0, hole.z_m};
  return (surface.y_at_m(at_m.x, at_m.z) - hole.y_m) /
         length({surface.slope_x, 1, surface.slope_z});
}

void add_to(std::vector<Hole>& holes, const Hole& hole) {
  if (holes.size() < holes_max) return holes.push_back(hole);
  // Height matters most, and the place along the ship least.
  Hole& nearest = *std::ranges::min_element(holes, {}, [&](const Hole& other) {
    return length({(other.x_m - hole.x_m) / 4, other.y_m - hole.y_m, (other.z_m - hole.z_m) / 30});
  });
  if (hole.area_m2 >= nearest.area_m2) nearest.attacker_id = hole.attacker_id;
  nearest.area_m2 += hole.area_m2;
  for (const auto place_m : {&Hole::x_m, &Hole::y_m, &Hole::z_m}) {
    nearest.*place_m += (hole.*place_m - nearest.*place_m) * (hole.area_m2 / nearest.area_m2);
  }
}

void start_flooding(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
                    const TickContext& context) {
  if (std::exchange(ship.compartments[compartment].is_flooding, true)) return;
  context.emit_change(ship, compartment, attribution, CompartmentChange::flooding_started);
}

// Starts the flooding of compartments whose holes have gone under. Returns whether any hole is.
bool find_submerged_holes(Ship& ship, const Waterline& sea, const TickContext& context) {
  bool has_any = false;
  for (std::uint32_t i = 0; i < ship.compartments.size(); ++i) {
    CompartmentState& state = ship.compartments[i];
    double area_m2 = 0;
    double moment_m3 = 0;
    for (const Hole& hole : state.holes) {
      if (depth_m(hole, context.class_of(ship).compartments[i], sea) <= 0) continue;
      area_m2 += hole.area_m2;
      moment_m3 += hole.area_m2 * hole.x_m;
    }
    if (area_m2 == 0) continue;
    has_any = true;
    state.holes_x_m = moment_m3 / area_m2;
    start_flooding(ship, i, {context.tick_start_s()}, context);
  }
  return has_any;
}

// By Torricelli's law, for the difference between the sea and the water inside.
double inflow_m3_per_s(const CompartmentState& state, const Compartment& compartment,
                       const Space& space, const Waterline& sea, const Rules& rules) {
  if (!state.is_flooding) return 0;
  const Waterline inside = space.level_of(state.water * capacity_m3(compartment), sea);
  double flow_m3_per_s = 0;
  for (const Hole& hole : state.holes) {
    const double inside_m = state.water > 0 ? std::max(0.0, depth_m(hole, compartment, inside)) : 0;
    const double head_m = std::max(0.0, depth_m(hole, compartment, sea) - inside_m);
    flow_m3_per_s +=
        discharge_share * hole.area_m2 * std::sqrt(2 * rules.atmosphere.gravity_mps2 * head_m);
  }
  return flow_m3_per_s;
}

// Moves water between neighbors, as far as there is room for it below the sea's level.
void seep(std::vector<double>& water_m3, std::span<const double> full_m3, const Ship& ship,
          const std::vector<Compartment>& layout, double share) {
  for (std::size_t from = 0; from < layout.size(); ++from) {
    if (ship.compartments[from].water == 0) continue;
    for (std::size_t to = 0; to < layout.size(); ++to) {
      const double head = ship.compartments[from].water - ship.compartments[to].water;
      if (head <= 0 || water_m3[to] >= full_m3[to] || !are_neighbors(layout[from], layout[to])) {
        continue;
      }
      const double flow_m3 =
          std::min({share * head * std::min(capacity_m3(layout[from]), capacity_m3(layout[to])),
                    water_m3[from], full_m3[to] - water_m3[to]});
      water_m3[from] -= flow_m3;
      water_m3[to] += flow_m3;
    }
  }
}

}  // namespace

// A compartment that is wholly above the waterline can flood too, so none counts as 0.
double capacity_m3(const Compartment& compartment) {
  const double submerged_share = -compartment.box.min_m.y / compartment.box.size_m().y;
  return compartment.volume_m3 * std::clamp(submerged_share, 0.1, 1.0);
}

void open_hole(Ship& ship, std::uint32_t compartment, const PendingEffect::Hole& hole,
               const Attribution& attribution, const TickContext& context) {
  const Compartment& layout = context.class_of(ship).compartments[compartment];
  if (hole.area_m2 == 0 || !layout.is_in_hull()) return;
  const Vec3 offset_m = hole.ship_point_m - layout.box.center_m();
  add_to(ship.compartments[compartment].holes,
         {offset_m.x, hole.ship_point_m.y, offset_m.z, hole.area_m2, attribution.attacker_id});
  if (hole.is_under_water) start_flooding(ship, compartment, attribution, context);
}

void plug_holes(Ship& ship, std::uint32_t compartment, const TickContext& context) {
  CompartmentState& state = ship.compartments[compartment];
  state.holes.clear();
  if (!std::exchange(state.is_flooding, false)) return;
  context.emit_change(ship, compartment, {context.tick_start_s()},
                      CompartmentChange::flooding_ended);
}

void spread_water(Ship& ship, double step_s, const TickContext& context) {
  const auto has_holes = [](const CompartmentState& state) { return !state.holes.empty(); };
  if (ship.flooded_share == 0 && std::ranges::none_of(ship.compartments, has_holes)) return;
  const Waterline sea =
      waterline_of(ship.pose.position_m.y, ship.pose.pitch_rad, ship.pose.roll_rad);
  const bool is_holed = find_submerged_holes(ship, sea, context);
  if (!is_holed && ship.flooded_share == 0) return;

  const ShipClass& ship_class = context.class_of(ship);
  const Hydrostatics& hydrostatics = ship_class.hydrostatics();
  const std::vector<Compartment>& layout = ship_class.compartments;
  const Rules& rules = context.rules();
  std::vector<double> water_m3(layout.size());
  std::vector<double> full_m3(layout.size());
  double room_m3 =
      ship.hit_points ? Box::endless : unsinkable_reserve_share * hydrostatics.reserve_m3();
  for (std::size_t i = 0; i < layout.size(); ++i) {
    water_m3[i] = ship.compartments[i].water * capacity_m3(layout[i]);
    full_m3[i] = hydrostatics.compartments[i].below(sea).volume_m3;
    room_m3 -= water_m3[i];
  }
  seep(water_m3, full_m3, ship, layout, rules.water_seep_per_s * step_s);

  for (std::size_t i = 0; i < layout.size(); ++i) {
    CompartmentState& state = ship.compartments[i];
    const double flow_m3 =
        inflow_m3_per_s(state, layout[i], hydrostatics.compartments[i], sea, rules) * step_s;
    const double gain_m3 = std::max(0.0, std::min({flow_m3, full_m3[i] - water_m3[i], room_m3}));
    room_m3 -= gain_m3;
    const double pumped = is_holed ? 0 : rules.water_pumped_per_s * step_s;
    state.water = std::max(0.0, (water_m3[i] + gain_m3) / capacity_m3(layout[i]) - pumped);
  }
  float_or_sink(ship, sea, context);
}

}  // namespace broadside
