#include "server/host/audience.hpp"

#include "server/wire/ship_state.hpp"

namespace broadside {

Telling tell(Audience audience, const Match& match, std::span<const Notice> notices) {
  const auto is_among = [&](Teams teams) {
    return audience.sees_all() || teams.has(audience.team);
  };
  Telling telling;
  for (const Notice& notice : notices) {
    if (audience.may_know(notice)) telling.events.push_back(notice.bytes);
  }
  telling.snapshot.set_tick(match.state().tick);
  telling.snapshot.set_time_s(match.settings().time_s(match.state().tick));
  for (const Ship& ship : match.state().ships) {
    if (ship.removed || !is_among(ship.exposure.seen_by)) continue;
    v1::ShipState& out = *telling.snapshot.add_ships();
    write_outward_state(ship, out);
    if (is_among(Teams::only(ship.team))) write_inward_state(ship, match, out);
  }
  return telling;
}

}  // namespace broadside
