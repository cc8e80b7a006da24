#include "server/battle/movement/collisions.hpp"

#include <numeric>
#include <utility>

#include "server/battle/movement/border.hpp"

namespace broadside {
namespace {

// In a pile-up one push makes the next overlap. What these leave is left to the next step.
constexpr int rounds_max = 8;

// With steps of a quarter of a destroyer's beam, this is enough for the fastest ship that a file
// may describe, at the slowest tick.
constexpr double steps_max = 256;

// How far a ship may be pushed in a tick, into one that it would not have reached by itself.
constexpr double push_margin_m = 5;

Disc reach_of(const Ship& ship, const ShipClass& ship_class, const Pose& start) {
  const Vec3 travel_m = ship.pose.position_m - start.position_m;
  return {start.position_m + travel_m / 2,
          radius_m(ship_class.armor.bounds()) + level_length(travel_m) / 2 + push_margin_m};
}

void ram(Ship& ship, ShipId attacker_id, double jolt_mps, const Books& books) {
  const double share = jolt_mps / books.rules().ramming_fatal_mps;
  const double amount = books.class_of(ship).hit_points.value_or(0) * share * share;
  if (amount == 0) return;
  books.deal(ship, std::nullopt, {.time_s = books.tick_end_s(), .attacker_id = attacker_id},
             {.amount = amount, .cause = DamageCause::ramming});
}

}  // namespace

void Collisions::resolve(std::span<const Pose> starts, const Books& books) {
  gather(starts, books);
  if (parties_.empty()) return;

  const int steps = count_steps();
  for (int step = 0; step < steps; ++step) {
    for (Party& party : parties_) {
      party.has_moved = step < party.steps;
      if (party.has_moved) party.hull.advance(1.0 / party.steps);
    }
    for (int round = 0; round < rounds_max; ++round) {
      if (!push_apart(books.map())) break;
    }
  }
  settle(books);
}

void Collisions::gather(std::span<const Pose> starts, const Books& books) {
  solids_.clear();
  discs_.clear();
  parties_.clear();
  meetings_.clear();
  for (Ship& ship : books.state.ships) {
    if (ship.sunk || books.class_of(ship).outline.empty()) continue;
    solids_.push_back(&ship);
    discs_.push_back(reach_of(ship, books.class_of(ship), starts[ship.id - 1]));
  }
  if (std::ranges::all_of(solids_, [](const Ship* ship) { return ship->drift.has_value(); }))
    return;

  std::vector<std::optional<std::size_t>> places(solids_.size());
  const auto party_of = [&](std::size_t solid) {
    if (!places[solid]) {
      Ship& ship = *solids_[solid];
      places[solid] = parties_.size();
      parties_.push_back({Hull(ship, books.class_of(ship), starts[ship.id - 1])});
    }
    return *places[solid];
  };
  for (const auto& [first, second] : broad_phase_.touching(discs_)) {
    if (solids_[first]->drift && solids_[second]->drift) continue;
    meetings_.push_back({party_of(first), party_of(second)});
  }
  if (books.map() == nullptr) return;
  if (!coast_) coast_.emplace(books.map()->islands);
  for (std::size_t solid = 0; solid < solids_.size(); ++solid) {
    if (solids_[solid]->drift) continue;
    std::vector<Segment> shore = coast_->within(discs_[solid]);
    if (shore.empty()) continue;
    const std::size_t party = party_of(solid);
    parties_[party].shore = std::move(shore);
  }
}

// No hull moves so far in a step that it could get halfway through another, or over a shore. Each
// group of hulls that may touch has its own count, so that distant ships change nothing for it.
// Returns the highest.
int Collisions::count_steps() {
  std::vector<std::size_t> parents(parties_.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto group_of = [&](std::size_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
  };
  for (const Meeting& meeting : meetings_) {
    const std::size_t first = group_of(meeting.first);
    parents[group_of(meeting.second)] = first;
  }

  std::vector<double> travels_m(parties_.size(), 0);
  std::vector<double> steps_m(parties_.size(), Box::endless);
  for (std::size_t i = 0; i < parties_.size(); ++i) {
    const std::size_t group = group_of(i);
    travels_m[group] = std::max(travels_m[group], parties_[i].hull.travel_max_m());
    steps_m[group] = std::min(steps_m[group], parties_[i].hull.step_max_m());
  }
  int most = 1;
  for (std::size_t i = 0; i < parties_.size(); ++i) {
    const double steps = std::ceil(travels_m[group_of(i)] / steps_m[group_of(i)]);
    parties_[i].steps = static_cast<int>(std::clamp(steps, 1.0, steps_max));
    most = std::max(most, parties_[i].steps);
  }
  return most;
}

// One round over the hulls that have moved since the last. Returns whether it moved any.
bool Collisions::push_apart(const Map* map) {
  for (Party& party : parties_) party.is_due = std::exchange(party.has_moved, false);
  for (Meeting& meeting : meetings_) {
    Party& first = parties_[meeting.first];
    Party& second = parties_[meeting.second];
    if ((first.is_due || second.is_due) && part(meeting)) first.has_moved = second.has_moved = true;
  }
  for (Party& party : parties_) {
    if (!party.is_due && !party.has_moved) continue;
    party.has_moved |= fence_in(party.hull, map);
    party.has_moved |= refloat(party);
  }
  return std::ranges::any_of(parties_, &Party::has_moved);
}

bool Collisions::part(Meeting& meeting) {
  Hull& first = parties_[meeting.first].hull;
  Hull& second = parties_[meeting.second].hull;
  const std::optional<Overlap> overlap = first.overlap_with(second);
  if (!overlap) return false;
  const auto [normal, depth_m, point_m] = *overlap;

  const double closing_speed_mps = dot(second.velocity_mps() - first.velocity_mps(), normal);
  if (closing_speed_mps > 0) {
    const double impulse_t_mps = closing_speed_mps / (first.give_per_t() + second.give_per_t());
    first.jolt(normal * impulse_t_mps);
    second.jolt(normal * -impulse_t_mps);
    meeting.crash.note({closing_speed_mps, point_m});
  }
  // Ships that a teleport has put deep in each other part by steps, or one could be put ashore.
  const double parting_m =
      std::min({depth_m + Hull::gap_m, first.step_max_m(), second.step_max_m()});
  const double shove_t_m =
      parting_m / (first.give_per_t(point_m, normal) + second.give_per_t(point_m, normal));
  first.shove(point_m, normal * shove_t_m);
  second.shove(point_m, normal * -shove_t_m);
  return true;
}

// Only the deepest piece of shore pushes, or each joint between two would catch a passing ship.
bool Collisions::refloat(Party& party) {
  Hull& hull = party.hull;
  Overlap deepest;
  for (const Segment& piece : party.shore) {
    const std::optional<Overlap> overlap = hull.overlap_with(piece);
    if (overlap && overlap->depth_m > deepest.depth_m) deepest = *overlap;
  }
  const auto [normal, depth_m, point_m] = deepest;
  if (depth_m == 0) return false;

  const double closing_speed_mps = -dot(hull.velocity_mps(), normal);
  if (closing_speed_mps > 0) {
    hull.jolt(normal * (closing_speed_mps / hull.give_per_t()));
    party.grounding.note({closing_speed_mps, point_m});
  }
  hull.shove(point_m, normal * ((depth_m + Hull::gap_m) / hull.give_per_t(point_m, normal)));
  return true;
}

// So that a ship which is pressed against the border pushes back.
bool Collisions::fence_in(Hull& hull, const Map* map) {
  const Vec3 place_m = hull.position_m();
  if (map == nullptr || hull.give_per_t() == 0 || map->holds(place_m)) return false;
  hull.shove(place_m, (within_border(*map, place_m) - place_m) / hull.give_per_t());
  return true;
}

void Collisions::settle(const Books& books) {
  const auto tell = [&](const Crash& crash, ShipId ship_id, ShipId other_id) {
    if (crash.closing_speed_mps < books.rules().ramming_min_mps) return false;
    books.events.push_back(
        {books.state.tick, books.tick_end_s(),
         ShipsCollided{ship_id, other_id, crash.point_m, crash.closing_speed_mps}});
    return true;
  };
  for (Party& party : parties_) {
    party.hull.finish();
    tell(party.grounding, party.hull.ship().id, no_ship);
  }
  for (const auto& [first_index, second_index, crash] : meetings_) {
    const Hull& first = parties_[first_index].hull;
    const Hull& second = parties_[second_index].hull;
    if (!tell(crash, first.ship().id, second.ship().id)) continue;
    // By their real masses, even if one of them could not be moved.
    const double share = second.mass_t() / (first.mass_t() + second.mass_t());
    ram(first.ship(), second.ship().id, crash.closing_speed_mps * share, books);
    ram(second.ship(), first.ship().id, crash.closing_speed_mps * (1 - share), books);
  }
}

}  // namespace broadside
