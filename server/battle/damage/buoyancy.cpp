#include "server/battle/damage/buoyancy.hpp"

#include <map>

#include "ballistics/math.hpp"
#include "server/battle/damage/flooding.hpp"

namespace broadside {
namespace {

// Water comes in ever more slowly as the deck nears the sea, so a ship founders at this share of
// its reserve.
constexpr double foundering_share = 0.995;

// A ship that cannot sink neither lists nor trims by more than this.
constexpr double unsinkable_angle_max_deg = 15;

// Water that has not yet spread across its compartments heels a ship by no more than this.
constexpr double inrush_list_max_deg = 15;

struct WaterLoad {
  double volume_m3 = 0;
  double port_moment_m4 = 0;    // With the water in the middle of each compartment.
  double inrush_moment_m4 = 0;  // What it adds to that, while it lies toward the holes.
  double bow_moment_m4 = 0;
};

// Along the ship, water finds its own level. Across it, it lies halfway between its compartment's
// middle and the holes at first, and spreads evenly as the compartment goes from half full to full.
WaterLoad weigh_water(const Ship& ship, const ShipClass& ship_class, const Waterline& sea) {
  WaterLoad load;
  for (std::size_t i = 0; i < ship.compartments.size(); ++i) {
    const Compartment& compartment = ship_class.compartments[i];
    const Space& space = ship_class.hydrostatics().compartments[i];
    const double held_m3 = ship.compartments[i].water * capacity_m3(compartment);
    if (held_m3 == 0) continue;
    const double full_m3 = std::max(held_m3, space.below(sea).volume_m3);
    const Immersion water = space.below(space.level_of(held_m3, sea));
    load.volume_m3 += held_m3;
    load.port_moment_m4 += held_m3 * compartment.box.center_m().x;
    load.inrush_moment_m4 +=
        held_m3 * ship.compartments[i].holes_x_m * std::min(0.5, 1 - held_m3 / full_m3);
    load.bow_moment_m4 += held_m3 * (water.volume_m3 > 0 ? water.moment_m4 / water.volume_m3
                                                         : compartment.box.center_m().z);
  }
  return load;
}

// The ship whose holes in the flooding compartments are largest in sum.
ShipId who_holed(const Ship& ship) {
  std::map<ShipId, double> areas_m2;
  for (const CompartmentState& state : ship.compartments) {
    if (!state.is_flooding) continue;
    for (const Hole& hole : state.holes) areas_m2[hole.attacker_id] += hole.area_m2;
  }
  const auto most =
      std::ranges::max_element(areas_m2, {}, [](const auto& entry) { return entry.second; });
  return most != areas_m2.end() ? most->first : ship.flooded_by;
}

}  // namespace

void float_or_sink(Ship& ship, const Waterline& sea, const TickContext& context) {
  const ShipClass& ship_class = context.class_of(ship);
  const Hydrostatics& hydrostatics = ship_class.hydrostatics();
  const Rules& rules = context.rules();
  const WaterLoad load = weigh_water(ship, ship_class, sea);
  const double displaced_m3 = mass_t(ship_class) / sea_water_t_per_m3;
  ship.flooded_share = load.volume_m3 / displaced_m3;
  ship.flooded_by = who_holed(ship);

  // A weight off the centerline heels a ship until tan(list) = moment / (displacement · metacentric
  // height). Water to port takes that side down, which is a negative roll.
  const double angle_max_rad = radians(ship.hit_points ? 89 : unsinkable_angle_max_deg);
  const double list_max_rad = std::min(radians(rules.list_max_deg), angle_max_rad);
  const double metacentric_height_m =
      rules.metacentric_height_beams * hull_bounds(ship_class).size_m().x;
  const auto list_by_rad = [&](double moment_m4) {
    return math::atan2(-moment_m4, displaced_m3 * metacentric_height_m);
  };
  const double steady_rad = list_by_rad(load.port_moment_m4);
  ship.list_goal_rad =
      std::clamp(approach(steady_rad, list_by_rad(load.port_moment_m4 + load.inrush_moment_m4),
                          radians(inrush_list_max_deg)),
                 -list_max_rad, list_max_rad);

  const bool has_hull = hydrostatics.at_rest.volume_m3 > 0;
  if (load.volume_m3 == 0 || !has_hull) {
    ship.settling_goal_m = ship.trim_goal_rad = 0;
  } else {
    const Waterline afloat = hydrostatics.equilibrium(
        load.volume_m3, load.bow_moment_m4,
        waterline_of(-ship.settling_goal_m, ship.trim_goal_rad, ship.list_rad));
    const double list_cos = math::cos(ship.list_rad);
    ship.trim_goal_rad =
        std::clamp(math::atan2(afloat.slope_z * list_cos, 1), -angle_max_rad, angle_max_rad);
    ship.settling_goal_m = afloat.height_m * list_cos * math::cos(ship.trim_goal_rad);
  }

  if (!ship.hit_points) return;
  const bool founders = has_hull && load.volume_m3 > 0 &&
                        (load.volume_m3 >= foundering_share * hydrostatics.reserve_m3() ||
                         std::abs(ship.trim_goal_rad) > radians(rules.capsize_deg));
  const bool capsizes = std::abs(ship.list_rad) > radians(rules.capsize_deg);
  if (!founders && !capsizes) return;
  context.apply_damage(ship, std::nullopt,
                       {.time_s = context.tick_start_s(), .attacker_id = ship.flooded_by},
                       {.amount = *ship.hit_points, .cause = DamageCause::flooding},
                       capsizes ? SinkingCause::capsized : SinkingCause::foundered);
}

}  // namespace broadside
