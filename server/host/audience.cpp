#include "server/host/audience.hpp"

#include "server/wire/ship_state.hpp"

namespace broadside {

Telling tell(Audience audience, const Match& match, std::span<const v1::Event> events) {
  Telling telling;
  telling.events.Add(events.begin(), events.end());
  telling.snapshot.set_tick(match.state().tick);
  telling.snapshot.set_time_s(match.settings().time_s(match.state().tick));
  for (const Ship& ship : match.state().ships) {
    v1::ShipState& out = *telling.snapshot.add_ships();
    write_outward_state(ship, out);
    if (audience.is_spectators() || audience.team == ship.team) {
      write_inward_state(ship, match, out);
    }
  }
  return telling;
}

}  // namespace broadside
