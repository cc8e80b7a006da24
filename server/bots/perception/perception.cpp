#include "server/bots/perception/perception.hpp"

#include <algorithm>

#include "server/bots/weapons/mount.hpp"

namespace broadside::bots {
namespace {

// A sighting is forgotten once the team has come this near to it, or once it is this old.
constexpr double searched_m = 1500;
constexpr double sighting_life_s = 300;

std::vector<KnownZone> zones_of(const v1::MatchSettings& settings) {
  std::vector<KnownZone> zones;
  for (const v1::Zone& zone : settings.sea_map().zones()) {
    zones.push_back({{zone.x_m(), 0, zone.z_m()}, zone.radius_m()});
  }
  return zones;
}

Vec3 at_sea_level(const v1::Vec3& point) { return {point.x(), 0, point.z()}; }

double torpedo_range_m(const v1::Battery& battery, const v1::Content& content) {
  const v1::ShellType* const torpedo = default_shell(battery, content);
  return torpedo != nullptr ? torpedo->torpedo().range_m() : 0;
}

Profile profile_of(const v1::ShipClass& ship, const v1::Content& content) {
  Profile profile{.length_m = ship.ship_max_m().z() - ship.ship_min_m().z(),
                  .beam_m = ship.ship_max_m().x() - ship.ship_min_m().x(),
                  .height_m = ship.ship_max_m().y(),
                  .speed_max_mps = ship.handling().speed_max_mps(),
                  .astern_share = ship.handling().astern_share(),
                  .turning_radius_m = ship.handling().turning_radius_m(),
                  .rudder_shift_s = ship.handling().rudder_shift_s(),
                  .acceleration_mps2 = ship.handling().acceleration_mps2(),
                  .detection_m = ship.detection_m(),
                  .smoke_firing_detection_m = ship.smoke_firing_detection_m()};
  std::optional<std::uint32_t> main_battery;
  for (int index = 0; index < ship.batteries_size(); ++index) {
    const v1::Battery& battery = ship.batteries(index);
    profile.torpedo_range_m = std::max(profile.torpedo_range_m, torpedo_range_m(battery, content));
    const v1::ShellType* const shell = default_shell(battery, content);
    if (!is_manned_guns(battery) || shell == nullptr || shell->caliber_mm() <= profile.caliber_mm)
      continue;
    main_battery = static_cast<std::uint32_t>(index);
    profile.caliber_mm = shell->caliber_mm();
    profile.reach_m = battery.range_max_m();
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

std::shared_ptr<const Chart> chart_of(const v1::MatchSettings& settings) {
  auto chart = std::make_shared<Chart>();
  if (!settings.has_sea_map()) return chart;
  chart->corner_m = Vec3{settings.sea_map().size_x_m() / 2, 0, settings.sea_map().size_z_m() / 2};
  for (const v1::Island& island : settings.sea_map().islands()) {
    std::vector<Vec3> corners_m;
    for (int index = 0; index + 1 < island.outline_m_size(); index += 2) {
      corners_m.push_back({island.outline_m(index), 0, island.outline_m(index + 1)});
    }
    chart->shores.emplace_back(corners_m, island.height_m());
  }
  return chart;
}

Perception::Perception(const v1::Content& content, const v1::Joined& joined,
                       std::shared_ptr<const Chart> chart)
    : content_(&content),
      team_(joined.team()),
      seat_id_(joined.seat_id()),
      ship_id_(joined.ship_id()),
      map_zones_(zones_of(joined.settings())),
      world_{.chart = std::move(chart), .has_fog = joined.settings().fog_of_war()} {}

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
    case v1::Event::kTorpedoSeen:
      return add_torpedo(event.torpedo_seen(), event.time_s());
    case v1::Event::kTorpedoEnded:
      world_.torpedoes.erase(event.torpedo_ended().torpedo_id());
      return;
    case v1::Event::kSmokeSeen:
      return add_smoke(event.smoke_seen());
    case v1::Event::kZoneChanged:
      return update_zone(event.zone_changed());
    // The view needs nothing of these that snapshots do not show.
    case v1::Event::kPlateHit:
    case v1::Event::kWaterEntered:
    case v1::Event::kShellEnded:
    case v1::Event::kDamageDealt:
    case v1::Event::kCompartmentChanged:
    case v1::Event::kShipSpotted:
    case v1::Event::kShipLost:
    case v1::Event::kShipsCollided:
    case v1::Event::kShipHealed:
    case v1::Event::kConsumableUsed:
    case v1::Event::kPhaseChanged:
    case v1::Event::kMatchStarted:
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
  if (seat_id_ != 0 && ship.seat_id() == seat_id_) ship_id_ = std::max(ship_id_, ship.ship_id());
}

void Perception::add_sighting(const v1::ShellFired& shell, double time_s) {
  const auto entry = roster_.find(shell.ship_id());
  if (entry == roster_.end() || !is_enemy(entry->second)) return;
  world_.last_sightings[shell.ship_id()] = {at_sea_level(shell.from_m()), time_s};
}

// A torpedo never hits the ship that launched it.
void Perception::add_torpedo(const v1::TorpedoSeen& torpedo, double time_s) {
  if (torpedo.ship_id() == ship_id_) return;
  world_.torpedoes[torpedo.torpedo_id()] = {at_sea_level(torpedo.from_m()),
                                            at_sea_level(torpedo.velocity_mps()), time_s,
                                            torpedo.team() == team_};
}

void Perception::add_smoke(const v1::SmokeSeen& puff) {
  world_.smoke.push_back(
      {{puff.x_m(), 0, puff.z_m()}, puff.radius_m(), puff.ends_s(), puff.team() == team_});
}

void Perception::update_zone(const v1::ZoneChanged& changed) {
  if (changed.zone() >= map_zones_.size()) return;
  KnownZone& zone = world_.zones[changed.zone()] = map_zones_[changed.zone()];
  zone.is_ours = changed.owning_team() == team_;
  zone.has_enemy =
      changed.is_contested() || (changed.taking_team() != 0 && changed.taking_team() != team_);
}

void Perception::update_own(const v1::ShipState& own, const KnownShip& entry) {
  const v1::Modifiers& modifiers = own.modifiers();
  world_.is_detected = own.detected() || !world_.has_fog;
  world_.can_stalk =
      world_.has_fog && entry.profile.is_scout() && has_tubes_left(*entry.ship_class, own);
  world_.detection_m = entry.profile.detection_m *
                       (modifiers.has_detection_scale() ? modifiers.detection_scale() : 1);
  world_.range_scale = modifiers.has_range_scale() ? modifiers.range_scale() : 1;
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
      update_own(ship, entry);
    } else if (is_enemy(entry)) {
      world_.enemies.push_back(observed);
      world_.last_sightings[observed.id] = {observed.position_m, world_.time_s};
    } else {
      (entry.team == team_ ? world_.friends : world_.neutrals).push_back(observed);
    }
  }
  forget_searched_sightings();
  std::erase_if(world_.smoke, [&](const KnownSmoke& puff) { return puff.ends_s <= world_.time_s; });
  return own;
}

const v1::ShipClass* Perception::own_class() const {
  const auto entry = roster_.find(ship_id_);
  return entry != roster_.end() ? entry->second.ship_class : nullptr;
}

void Perception::forget_searched_sightings() {
  std::erase_if(world_.last_sightings, [&](const auto& entry) {
    const LastSighting& sighting = entry.second;
    const double age_s = world_.time_s - sighting.time_s;
    return age_s > 0 &&
           (age_s > sighting_life_s || world_.team_is_within(sighting.position_m, searched_m));
  });
}

}  // namespace broadside::bots
