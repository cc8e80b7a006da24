#include "server/battle/modes/zones.hpp"

#include <algorithm>

#include "ballistics/vec3.hpp"
#include "server/battle/damage/damage.hpp"

namespace broadside {
namespace {

double progress_of(const ZoneState& zone) {
  double progress = 0;
  for (const CaptureShare& share : zone.shares) progress += share.share;
  return progress;
}

double progress_per_s(const ZoneState& zone, const Rules& rules) {
  if (zone.shares.empty() || zone.is_contested) return 0;
  return 1 / (zone.shares.size() == 1 ? rules.capture_s : rules.capture_together_s);
}

// Takes a part of a ship's share of the capture, if an enemy did the harm, and credits that enemy.
void set_back(ZoneState& zone, ShipId ship_id, ShipId attacker_id, double part,
              BattleState& state) {
  const auto share = std::ranges::find(zone.shares, ship_id, &CaptureShare::ship_id);
  if (share == zone.shares.end() || attacker_id == no_ship) return;
  Ship& attacker = state.ship(attacker_id);
  if (attacker.team == zone.taker) return;
  attacker.score.zones_defended += share->share * part;
  share->share *= 1 - part;
}

void apply_hits(ZoneState& zone, const TickContext& context) {
  if (zone.shares.empty()) return;
  for (const Event& event : context.events) {
    if (const auto* const hit = std::get_if<DamageDealt>(&event.what);
        hit != nullptr && is_direct_hit(*hit)) {
      set_back(zone, hit->ship_id, hit->attacker_id, context.rules().capture_hit_share,
               context.state);
    } else if (const auto* const sunk = std::get_if<ShipSunk>(&event.what)) {
      set_back(zone, sunk->ship_id, sunk->attacker_id, 1, context.state);
    }
  }
}

// Finds who is inside. A ship that has left or sunk loses its share.
void update_occupants(ZoneState& zone, const Zone& area, const BattleState& state) {
  const auto is_inside = [&](const Ship& ship) {
    return !ship.sunk && level_length(ship.pose.position_m - area.center_m) <= area.radius_m;
  };
  Teams present;
  for (const Ship& ship : state.ships) {
    if (is_inside(ship)) present = present | Teams::only(ship.team);
  }
  zone.is_contested = present == Teams::all();
  if (!present.has(zone.taker)) zone.taker = no_team;
  for (Team team = 1; team <= team_count; ++team) {
    if (present == Teams::only(team) && team != zone.owner) zone.taker = team;
  }
  const std::vector<CaptureShare> earlier = std::move(zone.shares);
  zone.shares.clear();
  if (zone.taker == no_team) return;
  for (const Ship& ship : state.ships) {
    if (ship.team != zone.taker || !is_inside(ship)) continue;
    const auto kept = std::ranges::lower_bound(earlier, ship.id, {}, &CaptureShare::ship_id);
    const bool stays = kept != earlier.end() && kept->ship_id == ship.id;
    zone.shares.push_back({ship.id, stays ? kept->share : 0});
  }
}

void advance_capture(ZoneState& zone, const TickContext& context) {
  const double step = progress_per_s(zone, context.rules()) * context.tick_s();
  for (CaptureShare& share : zone.shares)
    share.share += step / static_cast<double>(zone.shares.size());
  const double progress = progress_of(zone);
  if (progress < 1 - 1e-9) return;
  for (const CaptureShare& share : zone.shares) {
    context.state.ship(share.ship_id).score.zones_captured += share.share / progress;
  }
  zone = {.owner = zone.taker};
}

}  // namespace

void begin_zones(const TickContext& context) {
  std::vector<ZoneState>& zones = context.state.progress.zones;
  zones.assign(context.map()->zones.size(), {});
  for (std::uint32_t index = 0; index < zones.size(); ++index) {
    context.emit(ZoneChanged{index});
  }
}

void update_zones(const TickContext& context) {
  std::vector<ZoneState>& zones = context.state.progress.zones;
  for (std::uint32_t index = 0; index < zones.size(); ++index) {
    ZoneState& zone = zones[index];
    const ZoneChanged before = zone_status(index, zone, context.rules());
    if (context.state.progress.phase == Phase::battle) {
      apply_hits(zone, context);
      update_occupants(zone, context.map()->zones[index], context.state);
    } else {
      zone = {.owner = zone.owner};
    }
    const bool was_set_back = progress_of(zone) < before.progress;
    advance_capture(zone, context);
    const ZoneChanged after = zone_status(index, zone, context.rules());
    if (was_set_back || after.owner != before.owner || after.taker != before.taker ||
        after.progress_per_s != before.progress_per_s ||
        after.is_contested != before.is_contested) {
      context.emit(context.tick_end_s(), after);
    }
  }
}

ZoneChanged zone_status(std::uint32_t index, const ZoneState& zone, const Rules& rules) {
  return {index,
          zone.owner,
          zone.taker,
          progress_of(zone),
          progress_per_s(zone, rules),
          zone.is_contested};
}

}  // namespace broadside
