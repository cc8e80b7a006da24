#include "server/battle/movement/collisions.hpp"

#include <utility>

#include "armor_meshes/checks/topology.hpp"
#include "server/battle/movement/border.hpp"

namespace broadside {
namespace {

// In a pile-up, each push can cause a new overlap. Overlaps that remain after this many rounds are
// left to the next step.
constexpr int rounds_max = 8;

// With steps of a quarter of a destroyer's beam, this is enough for the fastest ship that a file
// may describe, at the lowest tick rate.
constexpr double steps_max = 256;

// Allows for a ship being pushed, within a tick, into one that it would not have reached by itself.
constexpr double push_margin_m = 5;

Disc reach_of(const Ship& ship, const ShipClass& ship_class, const Pose& start) {
  const Vec3 travel_m = ship.pose.position_m - start.position_m;
  return {start.position_m + travel_m / 2,
          radius_m(ship_class.armor.bounds()) + level_length(travel_m) / 2 + push_margin_m};
}

void apply_ram_damage(Ship& ship, ShipId attacker_id, double speed_change_mps,
                      const TickContext& context) {
  const double share = speed_change_mps / context.rules().ramming_fatal_mps;
  const double amount = context.class_of(ship).hit_points.value_or(0) * share * share *
                        context.harm_share(attacker_id, ship);
  if (amount == 0) return;
  context.apply_damage(ship, std::nullopt,
                       {.time_s = context.tick_end_s(), .attacker_id = attacker_id},
                       {.amount = amount, .cause = DamageCause::ramming});
}

}  // namespace

void Collisions::resolve(std::span<const Pose> starts, const TickContext& context) {
  gather(starts, context);
  if (bodies_.empty()) return;

  const int steps = count_steps();
  for (int step = 0; step < steps; ++step) {
    for (CollisionBody& body : bodies_) {
      body.has_moved = step < body.steps;
      if (body.has_moved) body.hull.advance(1.0 / body.steps);
    }
    for (int round = 0; round < rounds_max; ++round) {
      if (!push_apart(context.map())) break;
    }
  }
  finish(context);
}

void Collisions::gather(std::span<const Pose> starts, const TickContext& context) {
  solids_.clear();
  discs_.clear();
  bodies_.clear();
  pairs_.clear();
  for (Ship& ship : context.state.ships) {
    if (!ship.sunk && !context.class_of(ship).outline.empty()) solids_.push_back(&ship);
  }
  if (std::ranges::all_of(solids_, [](const Ship* ship) { return ship->drift.has_value(); }))
    return;
  for (const Ship* const ship : solids_) {
    discs_.push_back(
        reach_of(*ship, context.class_of(*ship), starts[context.state.index_of(ship->id)]));
  }

  std::vector<std::optional<std::uint32_t>> places(solids_.size());
  const auto body_of = [&](std::size_t solid) {
    if (!places[solid]) {
      Ship& ship = *solids_[solid];
      places[solid] = static_cast<std::uint32_t>(bodies_.size());
      bodies_.push_back(
          {HullCollider(ship, context.class_of(ship), starts[context.state.index_of(ship.id)])});
    }
    return *places[solid];
  };
  for (const auto& [first, second] : broad_phase_.touching(discs_)) {
    if (solids_[first]->drift && solids_[second]->drift) continue;
    pairs_.push_back({body_of(first), body_of(second)});
  }
  if (context.map() == nullptr) return;
  if (!coast_) coast_.emplace(context.map()->islands);
  if (broad_phase_.has_new_padded_discs()) {
    near_shore_.clear();
    for (std::uint32_t solid = 0; solid < solids_.size(); ++solid) {
      if (!coast_->within(broad_phase_.padded_discs()[solid]).empty()) near_shore_.push_back(solid);
    }
  }
  for (const std::uint32_t solid : near_shore_) {
    if (solids_[solid]->drift) continue;
    std::vector<Segment> shore = coast_->within(discs_[solid]);
    if (shore.empty()) continue;
    const std::size_t body = body_of(solid);
    bodies_[body].shore = std::move(shore);
  }
}

// Chooses steps so short that no hull can get halfway through another, or over a shore, in one.
// Each group of hulls that may touch has its own count, so that distant ships do not affect it.
// Returns the highest count.
int Collisions::count_steps() {
  DisjointSets groups(bodies_.size());
  for (const ContactPair& pair : pairs_) groups.join(pair.first, pair.second);

  std::vector<double> travels_m(bodies_.size(), 0);
  std::vector<double> steps_m(bodies_.size(), Box::endless);
  for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
    const std::size_t group = groups.root(i);
    travels_m[group] = std::max(travels_m[group], bodies_[i].hull.travel_max_m());
    steps_m[group] = std::min(steps_m[group], bodies_[i].hull.step_max_m());
  }
  int most = 1;
  for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
    const double steps = std::ceil(travels_m[groups.root(i)] / steps_m[groups.root(i)]);
    bodies_[i].steps = static_cast<int>(std::clamp(steps, 1.0, steps_max));
    most = std::max(most, bodies_[i].steps);
  }
  return most;
}

// Runs one round over the hulls that have moved since the last. Returns whether it moved any.
bool Collisions::push_apart(const Map* map) {
  for (CollisionBody& body : bodies_) body.is_due = std::exchange(body.has_moved, false);
  for (ContactPair& pair : pairs_) {
    CollisionBody& first = bodies_[pair.first];
    CollisionBody& second = bodies_[pair.second];
    if ((first.is_due || second.is_due) && separate(pair))
      first.has_moved = second.has_moved = true;
  }
  for (CollisionBody& body : bodies_) {
    if (!body.is_due && !body.has_moved) continue;
    body.has_moved |= push_inside_border(body.hull, map);
    body.has_moved |= push_off_shore(body);
  }
  return std::ranges::any_of(bodies_, &CollisionBody::has_moved);
}

bool Collisions::separate(ContactPair& pair) {
  HullCollider& first = bodies_[pair.first].hull;
  HullCollider& second = bodies_[pair.second].hull;
  const std::optional<OutlineOverlap> overlap = first.overlap_with(second);
  if (!overlap) return false;
  const auto [normal, depth_m, point_m] = *overlap;

  const double closing_speed_mps = dot(second.velocity_mps() - first.velocity_mps(), normal);
  if (closing_speed_mps > 0) {
    const double impulse_t_mps =
        closing_speed_mps / (first.inverse_mass_per_t() + second.inverse_mass_per_t());
    first.apply_impulse(normal * impulse_t_mps);
    second.apply_impulse(normal * -impulse_t_mps);
    pair.peak_contact.keep_if_harder({closing_speed_mps, point_m});
  }
  // Ships that overlap deeply after a teleport separate in steps, so that neither is put ashore.
  const double separation_m =
      std::min({depth_m + HullCollider::gap_m, first.step_max_m(), second.step_max_m()});
  const double correction_t_m = separation_m / (first.inverse_mass_per_t(point_m, normal) +
                                                second.inverse_mass_per_t(point_m, normal));
  first.apply_correction(point_m, normal * correction_t_m);
  second.apply_correction(point_m, normal * -correction_t_m);
  return true;
}

// Only the deepest shore segment pushes. Otherwise each joint of two would catch a passing ship.
bool Collisions::push_off_shore(CollisionBody& body) {
  HullCollider& hull = body.hull;
  OutlineOverlap deepest;
  for (const Segment& piece : body.shore) {
    const std::optional<OutlineOverlap> overlap = hull.overlap_with(piece);
    if (overlap && overlap->depth_m > deepest.depth_m) deepest = *overlap;
  }
  const auto [normal, depth_m, point_m] = deepest;
  if (depth_m == 0) return false;

  const double closing_speed_mps = -dot(hull.velocity_mps(), normal);
  if (closing_speed_mps > 0) {
    hull.apply_impulse(normal * (closing_speed_mps / hull.inverse_mass_per_t()));
    body.grounding.keep_if_harder({closing_speed_mps, point_m});
  }
  hull.apply_correction(point_m, normal * ((depth_m + HullCollider::gap_m) /
                                           hull.inverse_mass_per_t(point_m, normal)));
  return true;
}

// The border takes part in each round, so that a ship which is pressed against it pushes back.
bool Collisions::push_inside_border(HullCollider& hull, const Map* map) {
  const Vec3 place_m = hull.position_m();
  if (map == nullptr || hull.inverse_mass_per_t() == 0 || map->holds(place_m)) return false;
  hull.apply_correction(place_m,
                        (within_border(*map, place_m) - place_m) / hull.inverse_mass_per_t());
  return true;
}

void Collisions::finish(const TickContext& context) {
  const auto emit = [&](const PeakContact& peak_contact, ShipId ship_id, ShipId other_id) {
    if (peak_contact.closing_speed_mps < context.rules().ramming_min_mps) return false;
    context.emit(context.tick_end_s(), ShipsCollided{ship_id, other_id, peak_contact.point_m,
                                                     peak_contact.closing_speed_mps});
    return true;
  };
  for (CollisionBody& body : bodies_) {
    body.hull.finish();
    emit(body.grounding, body.hull.ship().id, no_ship);
  }
  for (const auto& [first_index, second_index, peak_contact] : pairs_) {
    const HullCollider& first = bodies_[first_index].hull;
    const HullCollider& second = bodies_[second_index].hull;
    if (!emit(peak_contact, first.ship().id, second.ship().id)) continue;
    // Damage is shared by the real masses, even if one of the ships could not be moved.
    const double share = second.mass_t() / (first.mass_t() + second.mass_t());
    apply_ram_damage(first.ship(), second.ship().id, peak_contact.closing_speed_mps * share,
                     context);
    apply_ram_damage(second.ship(), first.ship().id, peak_contact.closing_speed_mps * (1 - share),
                     context);
  }
}

}  // namespace broadside
