#include "server/bots/perception.hpp"

#include <algorithm>

#include "proto/messages.hpp"

namespace broadside::bots {
namespace {

// A sighting is forgotten once the team has come this near to it, or once it is this old.
constexpr double searched_m = 1500;
constexpr double sighting_life_s = 300;

Chart chart_of(const v1::MatchSettings& settings) {
  if (!settings.has_sea_map()) return {};
  Chart chart{.corner_m =
                  Vec3{settings.sea_map().size_x_m() / 2, 0, settings.sea_map().size_z_m() / 2}};
  for (const v1::Island& island : settings.sea_map().islands()) {
    std::vector<Vec3> corners_m;
    for (int index = 0; index + 1 < island.outline_m_size(); index += 2) {
      corners_m.push_back({island.outline_m(index), 0, island.outline_m(index + 1)});
    }
    chart.shores.emplace_back(corners_m, island.height_m());
  }
  return chart;
}

double caliber_mm(const v1::Battery& battery, const v1::Content& content) {
  if (battery.shell_types().empty()) return 0;
  const auto shell =
      std::ranges::find(content.shell_types(), battery.shell_types(0), &v1::ShellType::name);
  return shell != content.shell_types().end() ? shell->caliber_mm() : 0;
}

Profile profile_of(const v1::ShipClass& ship, const v1::Content& content) {
  Profile profile{.length_m = ship.ship_max_m().z() - ship.ship_min_m().z(),
                  .beam_m = ship.ship_max_m().x() - ship.ship_min_m().x(),
                  .height_m = ship.ship_max_m().y(),
                  .speed_max_mps = ship.handling().speed_max_mps(),
                  .turning_radius_m = ship.handling().turning_radius_m(),
                  .rudder_shift_s = ship.handling().rudder_shift_s()};
  std::uint32_t main_battery = 0;
  for (int index = 0; index < ship.batteries_size(); ++index) {
    if (ship.batteries(index).kind() > v1::BATTERY_KIND_GUNS) continue;
    const double battery_mm = caliber_mm(ship.batteries(index), content);
    if (battery_mm <= profile.caliber_mm) continue;
    main_battery = static_cast<std::uint32_t>(index);
    profile.caliber_mm = battery_mm;
    profile.reach_m = ship.batteries(index).range_max_m();
  }
  for (const v1::Turret& turret : ship.turrets()) {
    if (turret.battery() != main_battery) continue;
    profile.arcs.push_back({turret.arc_from_deg(), turret.arc_to_deg()});
  }
  return profile;
}

ObservedShip observe(const v1::ShipState& ship, const Profile& profile, double hit_points_max) {
  return {.id = ship.ship_id(),
          .profile = &profile,
          .position_m = {ship.x_m(), 0, ship.z_m()},
          .velocity_mps = {ship.vx_mps(), 0, ship.vz_mps()},
          .yaw_deg = ship.yaw_deg(),
          .yaw_rate_dps = ship.yaw_rate_dps(),
          .health = hit_points_max > 0 ? ship.hit_points() / hit_points_max : 1};
}

}  // namespace

Perception::Perception(const v1::Content& content, const v1::Joined& joined)
    : content_(&content),
      team_(joined.team()),
      ship_id_(joined.ship_id()),
      world_{.chart = chart_of(joined.settings())} {}

void Perception::on_event(const v1::Event& event) {
  switch (event.kind_case()) {
    case v1::Event::kShipJoined:
      return add_ship(event.ship_joined());
    case v1::Event::kShellFired:
      return add_sighting(event.shell_fired(), event.time_s());
    case v1::Event::kShipSunk:
      return remove_ship(event.ship_sunk().ship_id());
    case v1::Event::kShipRemoved:
      return remove_ship(event.ship_removed().ship_id());
    // Snapshots show all that a bot needs of these.
    case v1::Event::kPlateHit:
    case v1::Event::kWaterEntered:
    case v1::Event::kShellEnded:
    case v1::Event::kDamageDealt:
    case v1::Event::kCompartmentChanged:
    case v1::Event::kShipSpotted:
    case v1::Event::kShipLost:
    case v1::Event::kShipsCollided:
    case v1::Event::kShipHealed:
    case v1::Event::kTorpedoSeen:
    case v1::Event::kTorpedoEnded:
    case v1::Event::kConsumableUsed:
    case v1::Event::kSmokeSeen:
    case v1::Event::kPhaseChanged:
    case v1::Event::kMatchStarted:
    case v1::Event::kZoneChanged:
    case v1::Event::kPointsChanged:
    case v1::Event::kValueChanged:
    case v1::Event::kMatchEnded:
    case v1::Event::KIND_NOT_SET:
      return;
  }
}

void Perception::add_ship(const v1::ShipJoined& ship) {
  const auto& classes = content_->ship_classes();
  const auto known = std::ranges::find(classes, ship.ship_class(), &v1::ShipClass::name);
  if (known == classes.end()) return;
  roster_[ship.ship_id()] = {ship.team(), &*known, profile_of(*known, *content_)};
}

void Perception::add_sighting(const v1::ShellFired& shell, double time_s) {
  const auto entry = roster_.find(shell.ship_id());
  if (entry == roster_.end() || !is_enemy(entry->second)) return;
  world_.last_sightings[shell.ship_id()] = {{shell.from_m().x(), 0, shell.from_m().z()}, time_s};
}

void Perception::remove_ship(std::uint32_t ship_id) {
  roster_.erase(ship_id);
  world_.last_sightings.erase(ship_id);
}

const v1::ShipState* Perception::look(const v1::Snapshot& snapshot) {
  world_.time_s = snapshot.time_s();
  world_.friends.clear();
  world_.enemies.clear();
  world_.neutrals.clear();
  const v1::ShipState* own = nullptr;
  for (const v1::ShipState& ship : snapshot.ships()) {
    const auto listed = roster_.find(ship.ship_id());
    if (ship.sunk()) world_.last_sightings.erase(ship.ship_id());
    if (ship.sunk() || listed == roster_.end()) continue;
    const KnownShip& entry = listed->second;
    const ObservedShip observed = observe(ship, entry.profile, entry.ship_class->hit_points());
    if (observed.id == ship_id_) {
      own = &ship;
      world_.own = observed;
    } else if (is_enemy(entry)) {
      world_.enemies.push_back(observed);
      world_.last_sightings[observed.id] = {observed.position_m, world_.time_s};
    } else {
      (entry.team == team_ ? world_.friends : world_.neutrals).push_back(observed);
    }
  }
  forget_searched_sightings();
  return own;
}

const v1::ShipClass* Perception::own_class() const {
  const auto entry = roster_.find(ship_id_);
  return entry != roster_.end() ? entry->second.ship_class : nullptr;
}

void Perception::forget_searched_sightings() {
  std::erase_if(world_.last_sightings, [&](const auto& entry) {
    const LastSighting& sighting = entry.second;
    const auto is_there = [&](const ObservedShip& ship) {
      return level_length(ship.position_m - sighting.position_m) < searched_m;
    };
    const double age_s = world_.time_s - sighting.time_s;
    return age_s > 0 && (age_s > sighting_life_s || is_there(world_.own) ||
                         std::ranges::any_of(world_.friends, is_there));
  });
}

}  // namespace broadside::bots
