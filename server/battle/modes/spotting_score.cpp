#include "server/battle/modes/spotting_score.hpp"

#include "server/battle/damage/damage.hpp"
#include "server/battle/vision/spotting.hpp"

namespace broadside {
namespace {

Ship* nearest_spotter(Team team, const Ship& victim, const TickContext& context) {
  const auto distance_m = [&](const Ship& ship) {
    return level_length(ship.pose.position_m - victim.pose.position_m);
  };
  Ship* nearest = nullptr;
  for (Ship& ship : context.state.ships) {
    if (ship.team != team || ship.sunk) continue;
    if ((nearest == nullptr || distance_m(ship) < distance_m(*nearest)) &&
        sees(ship, victim, context))
      nearest = &ship;
  }
  return nearest;
}

}  // namespace

void credit_spotters(const TickContext& context) {
  for (const Event& event : context.events) {
    const auto* const hit = std::get_if<DamageDealt>(&event.what);
    if (hit == nullptr || !is_direct_hit(*hit) || hit->attacker_id == no_ship) continue;
    const Ship& attacker = context.state.ship(hit->attacker_id);
    const Ship& victim = context.state.ship(hit->ship_id);
    if (attacker.sunk || attacker.team == no_team || attacker.team == victim.team ||
        sees(attacker, victim, context))
      continue;
    if (Ship* const spotter = nearest_spotter(attacker.team, victim, context))
      spotter->score.spotting_damage += hit->amount;
  }
}

}  // namespace broadside
