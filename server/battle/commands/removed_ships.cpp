#include "server/battle/commands/removed_ships.hpp"

#include <array>

namespace broadside {
namespace {

// Indexed as the ships are. The newest ship counts too, because the next id follows its own.
std::vector<bool> find_referred_to(const BattleState& state) {
  std::vector<bool> is_referred_to(state.ships.size() + 1);
  const auto add = [&](ShipId id) { is_referred_to[state.index_of(id)] = true; };
  add(state.ships.back().id);
  for (const Ship& ship : state.ships) {
    add(ship.flooded_by);
    add(ship.secondary_target_id);
    for (const CompartmentState& compartment : ship.compartments) {
      if (compartment.fire) add(compartment.fire->attacker_id);
      for (const Hole& hole : compartment.holes) add(hole.attacker_id);
    }
  }
  for (const Shell& shell : state.shells) {
    add(shell.owner_id);
    for (const CompartmentEntry& entry : shell.entries) add(entry.ship_id);
  }
  for (const Torpedo& torpedo : state.torpedoes) add(torpedo.owner_id);
  for (const ZoneState& zone : state.progress.zones) {
    for (const CaptureShare& share : zone.shares) add(share.ship_id);
  }
  return is_referred_to;
}

}  // namespace

void forget_removed_ships(BattleState& state) {
  if (std::ranges::none_of(state.ships, &Ship::removed)) return;
  const std::vector<bool> is_referred_to = find_referred_to(state);
  std::array<Ship*, team_count + 1> stake_holders{};
  for (std::size_t i = 0; i < state.ships.size(); ++i) {
    Ship& ship = state.ships[i];
    if (!ship.removed || is_referred_to[i]) continue;
    if (ship.stake) {
      Ship*& holder = stake_holders.at(ship.team);
      if (holder == nullptr) {
        holder = &ship;
        continue;
      }
      holder->stake->full += ship.stake->full;
    }
    ship.id = no_ship;
  }
  std::erase_if(state.ships, [](const Ship& ship) { return ship.id == no_ship; });
}

}  // namespace broadside
