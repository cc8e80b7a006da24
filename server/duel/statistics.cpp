#include "server/duel/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "ballistics/vec3.hpp"

namespace broadside {
namespace {

constexpr double stall_radius_m = 100;

bool is_for_manned_guns(std::uint32_t shell_type, const ShipClass& ship_class) {
  return std::ranges::any_of(ship_class.batteries, [&](const Battery& battery) {
    return battery.kind == BatteryKind::guns &&
           std::ranges::count(battery.shell_types, shell_type) > 0;
  });
}

}  // namespace

double ClassTotals::all_damage() const {
  double sum = 0;
  for (const auto& [cause, amount] : damage) sum += amount;
  return sum;
}

void ClassTotals::add(const ClassTotals& other) {
  for (const auto field :
       {&ClassTotals::ships, &ClassTotals::sunk, &ClassTotals::afloat_s, &ClassTotals::unseen_s,
        &ClassTotals::time_to_sink_s, &ClassTotals::shells_fired, &ClassTotals::ap_fired,
        &ClassTotals::torpedoes_launched, &ClassTotals::torpedoes_hit,
        &ClassTotals::consumables_used}) {
    this->*field += other.*field;
  }
  for (const auto& [cause, amount] : other.damage) damage[cause] += amount;
}

ClassTotals DuelStatistics::all_classes() const {
  ClassTotals sum;
  for (const auto& [index, totals] : classes) sum.add(totals);
  return sum;
}

void DuelStatistics::add(const DuelStatistics& other) {
  outcomes.insert(outcomes.end(), other.outcomes.begin(), other.outcomes.end());
  for (const auto& [index, totals] : other.classes) classes[index].add(totals);
  if (other.first_shot_s && (!first_shot_s || *other.first_shot_s < *first_shot_s))
    first_shot_s = other.first_shot_s;
  longest_stall_s = std::max(longest_stall_s, other.longest_stall_s);
  friendly_damage += other.friendly_damage;
}

void MatchTally::add_tick(const TickReport& report) {
  const double now_s = battle_.settings().time_s(battle_.state().tick);
  const double tick_s = battle_.settings().time_s(1);
  ships_.resize(battle_.state().ships.size());
  for (const Event& event : report.events) add_event(event);
  for (const Ship& ship : battle_.state().ships) {
    if (ship.sunk) continue;
    ShipTally& tally = ships_[ship.id - 1];
    tally.totals.afloat_s += tick_s;
    if (ship.exposure.seen_by == Teams::only(ship.team)) tally.totals.unseen_s += tick_s;
    if (level_length(ship.pose.position_m - tally.anchor_m) > stall_radius_m) {
      tally.anchor_m = ship.pose.position_m;
      tally.anchored_s = now_s;
    }
    statistics_.longest_stall_s = std::max(statistics_.longest_stall_s, now_s - tally.anchored_s);
  }
}

DuelStatistics MatchTally::finish(const Ending& ending) {
  const BattleState& state = battle_.state();
  for (const Ship& ship : state.ships) {
    ClassTotals& totals = ships_[ship.id - 1].totals;
    totals.torpedoes_launched = ship.score.torpedoes_launched;
    totals.torpedoes_hit = ship.score.torpedoes_hit;
    statistics_.classes[ship.ship_class].add(totals);
  }
  statistics_.outcomes.push_back({battle_.settings().seed, ending,
                                  battle_.settings().time_s(state.tick), state.progress.points});
  return statistics_;
}

void MatchTally::add_event(const Event& event) {
  if (const auto* const fired = std::get_if<ShellFired>(&event.what)) {
    add_shell(*fired, event.time_s);
  } else if (std::holds_alternative<TorpedoSeen>(event.what)) {
    add_first_shot(event.time_s);
  } else if (const auto* const damage = std::get_if<DamageDealt>(&event.what)) {
    add_damage(*damage, event.time_s);
  } else if (const auto* const used = std::get_if<ConsumableUsed>(&event.what)) {
    ++ships_[used->ship_id - 1].totals.consumables_used;
  } else if (const auto* const sunk = std::get_if<ShipSunk>(&event.what)) {
    ShipTally& tally = ships_[sunk->ship_id - 1];
    tally.totals.sunk = 1;
    tally.totals.time_to_sink_s = event.time_s - tally.first_damaged_s.value_or(event.time_s);
  }
}

void MatchTally::add_shell(const ShellFired& fired, double time_s) {
  add_first_shot(time_s);
  const Catalog& catalog = battle_.catalog();
  const Ship& ship = battle_.state().ships[fired.ship_id - 1];
  if (!is_for_manned_guns(fired.shell_type, catalog.ship_classes[ship.ship_class])) return;
  ClassTotals& totals = ships_[ship.id - 1].totals;
  ++totals.shells_fired;
  if (catalog.shell_types[fired.shell_type].kind == ShellKind::ap) ++totals.ap_fired;
}

void MatchTally::add_damage(const DamageDealt& damage, double time_s) {
  std::optional<double>& first_damaged_s = ships_[damage.ship_id - 1].first_damaged_s;
  if (!first_damaged_s) first_damaged_s = time_s;
  if (damage.attacker_id == no_ship) return;
  const std::vector<Ship>& ships = battle_.state().ships;
  if (ships[damage.attacker_id - 1].team == ships[damage.ship_id - 1].team) {
    statistics_.friendly_damage += damage.amount;
  } else {
    ships_[damage.attacker_id - 1].totals.damage[damage.cause] += damage.amount;
  }
}

void MatchTally::add_first_shot(double time_s) {
  if (!statistics_.first_shot_s) statistics_.first_shot_s = time_s;
}

Interval confidence_interval(double successes, double trials) {
  constexpr double z = 1.959964;
  const double middle = successes + z * z / 2;
  const double spread = z * std::sqrt(successes * (trials - successes) / trials + z * z / 4);
  return {std::max(0.0, (middle - spread) / (trials + z * z)),
          std::min(1.0, (middle + spread) / (trials + z * z))};
}

}  // namespace broadside
