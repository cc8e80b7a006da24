#include "server/bots/gunner.hpp"

#include <algorithm>

#include "proto/messages.hpp"
#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

// A snapshot can predate the last fire order and still show loaded guns, so the bot waits this
// long.
constexpr double fire_interval_s = 1;

// The ship keeps turning while an order is in transit, so only part of the server's tolerance is
// used.
constexpr double on_target_share = 0.6;

// The aiming error that triggers a new order: while the guns reload, and while there is no target.
constexpr double loading_slack_deg = 8;
constexpr double idle_slack_deg = 30;
constexpr std::uint32_t nearly_loaded_ms = 2500;

// This limits the work of searching for a clear shot.
constexpr std::size_t targets_tried_max = 6;

Atmosphere from_wire(const v1::Atmosphere& air) {
  return {.gravity_mps2 = air.gravity_mps2(),
          .sea_temperature_k = air.sea_temperature_k(),
          .sea_pressure_pa = air.sea_pressure_pa(),
          .lapse_k_per_m = air.lapse_k_per_m(),
          .pressure_exponent = air.pressure_exponent(),
          .gas_constant_j_per_kg_k = air.gas_constant_j_per_kg_k(),
          .tropopause_m = air.tropopause_m(),
          .stratosphere_scale_m = air.stratosphere_scale_m(),
          .sound_mps_per_root_k = air.sound_mps_per_root_k()};
}

Drag from_wire(const v1::ShellDrag& drag) {
  DragTable table = DragTable::none;
  if (drag.table() == v1::DRAG_TABLE_G1) table = DragTable::g1;
  if (drag.table() == v1::DRAG_TABLE_G7) table = DragTable::g7;
  return {drag.area_per_mass_m2_per_kg(), table};
}

void set(v1::Vec3& wire, Vec3 point_m) {
  wire.set_x(point_m.x);
  wire.set_y(point_m.y);
  wire.set_z(point_m.z);
}

// A turret's module is the compartment with the same name.
std::optional<std::uint32_t> module_of(const v1::Turret& turret, const v1::ShipClass& ship_class) {
  const auto& compartments = ship_class.compartments();
  const auto module = std::ranges::find(compartments, turret.name(), &v1::Compartment::name);
  if (module == compartments.end()) return std::nullopt;
  return static_cast<std::uint32_t>(module - compartments.begin());
}

bool is_out_of_action(std::optional<std::uint32_t> module, const v1::ShipState& own) {
  return module && (std::ranges::count(own.disabled(), *module) > 0 ||
                    std::ranges::count(own.destroyed(), *module) > 0);
}

}  // namespace

Gunner::Gunner(const v1::Content& content, const v1::MatchSettings& settings,
               const v1::ShipClass& ship_class, std::uint32_t battery, double first_salvo_s)
    : battery_(battery),
      reach_m_(ship_class.batteries(static_cast<int>(battery)).range_max_m()),
      on_target_deg_(settings.on_target_deg() * on_target_share),
      gravity_mps2_(settings.atmosphere().gravity_mps2()),
      hold_until_s_(first_salvo_s) {
  for (int index = 0; index < ship_class.turrets_size(); ++index) {
    const v1::Turret& turret = ship_class.turrets(index);
    if (turret.battery() != battery || turret.ship_muzzles_m().empty()) continue;
    mounts_.push_back({&turret, index, module_of(turret, ship_class)});
  }
  if (mounts_.empty()) return;
  for (const std::string& name : ship_class.batteries(static_cast<int>(battery)).shell_types()) {
    const auto shell = std::ranges::find(content.shell_types(), name, &v1::ShellType::name);
    if (shell == content.shell_types().end()) continue;
    const auto drag = std::ranges::find(shell->drags(), settings.rules(), &v1::ShellDrag::rules);
    if (drag == shell->drags().end()) continue;
    const FlightModel flight{Air(from_wire(settings.atmosphere())), from_wire(*drag),
                             settings.shell_lifetime_s()};
    ammunition_types_.push_back(
        {&*shell, AimSolver({.flight = flight,
                             .muzzle_speed_mps = shell->muzzle_speed_mps(),
                             .muzzle_height_m = mounts_[0].turret->ship_muzzles_m(0).y(),
                             .range_max_m = reach_m_,
                             .time_scale = settings.time_scale()})});
  }
}

void Gunner::command(const WorldView& world, const v1::ShipState& own, Vec3 expected_m,
                     std::vector<v1::Order>& orders) {
  if (ammunition_types_.empty()) return;
  const std::optional<Shot> shot = best_shot(world);
  target_id_ = shot ? shot->target_id : 0;
  if (!shot) return train(world, expected_m, idle_slack_deg, orders);

  // This ignores drag, which is accurate enough at the low angles that a ship's own decks block.
  const double speed_mps = shot->shell->muzzle_speed_mps();
  const double elevation_deg =
      degrees(gravity_mps2_ * world.range_m(shot->aim_point_m) / (2 * speed_mps * speed_mps));
  bool ready = false;
  bool nearly_loaded = false;
  for (const Mount& mount : mounts_) {
    if (mount.index >= own.loaded_in_ms_size() || is_out_of_action(mount.module, own)) continue;
    const std::uint32_t wait_ms = own.loaded_in_ms(mount.index);
    nearly_loaded = nearly_loaded || wait_ms < nearly_loaded_ms;
    ready = ready || (wait_ms == 0 && is_on_target(mount, own, shot->aim_point_m) &&
                      !is_blind(mount, own, elevation_deg));
  }
  if (!ready || world.time_s < hold_until_s_) {
    const double slack_deg = nearly_loaded ? on_target_deg_ : loading_slack_deg;
    return train(world, shot->aim_point_m, slack_deg, orders);
  }
  v1::Fire& fire = *orders.emplace_back().mutable_fire();
  fire.set_battery(battery_);
  fire.set_shell_type(shot->shell->name());
  set(*fire.mutable_aim_point_m(), shot->aim_point_m);
  aim_point_m_ = shot->aim_point_m;
  hold_until_s_ = world.time_s + fire_interval_s;
}

std::optional<Gunner::Shot> Gunner::best_shot(const WorldView& world) {
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t index = 0; index < world.enemies.size(); ++index) {
    const ObservedShip& enemy = world.enemies[index];
    if (world.range_m(enemy.position_m) > reach_m_) continue;
    ranking.emplace_back(-priority(world, enemy), index);
  }
  std::ranges::sort(ranking);
  ranking.resize(std::min(ranking.size(), targets_tried_max));
  for (const auto& [rank, index] : ranking) {
    const ObservedShip& target = world.enemies[index];
    Ammunition& ammunition = ammunition_for(world, target);
    const std::optional<Vec3> aim_point_m =
        ammunition.aim_solver.lead(world.own.position_m, target);
    if (aim_point_m && ammunition.aim_solver.is_clear(world, *aim_point_m)) {
      return Shot{target.id, ammunition.shell, *aim_point_m};
    }
  }
  return std::nullopt;
}

// Near and damaged ships come first. The current target is favored, because turrets turn slowly.
double Gunner::priority(const WorldView& world, const ObservedShip& target) const {
  if (target.id == preferred_id_) return 2;  // No other priority exceeds 1.4.
  return (target.id == target_id_ ? 1.4 : 1) /
         ((1 + target.health) * std::max(world.range_m(target.position_m), 1.0));
}

Gunner::Ammunition& Gunner::ammunition_for(const WorldView& world, const ObservedShip& target) {
  static_assert(v1::ShellKind_MAX == v1::SHELL_KIND_TORPEDO, "Decide when bots fire the new kind.");
  const bool piercing =
      prefers_ap(ammunition_types_[0].shell->caliber_mm(), reach_m_, world.own.position_m, target);
  const auto suited =
      std::ranges::find(ammunition_types_, piercing ? v1::SHELL_KIND_AP : v1::SHELL_KIND_HE,
                        [](const Ammunition& ammunition) { return ammunition.shell->kind(); });
  return suited != ammunition_types_.end() ? *suited : ammunition_types_[0];
}

bool Gunner::is_on_target(const Mount& mount, const v1::ShipState& own, Vec3 aim_point_m) const {
  if (mount.index >= own.turret_turn_ddeg_size()) return false;
  const Vec3 ahead = unit(own.yaw_deg());
  const Vec3 pivot_m = Vec3{own.x_m(), 0, own.z_m()} + ahead * mount.turret->ship_pivot_m().z() +
                       Vec3{ahead.z, 0, -ahead.x} * mount.turret->ship_pivot_m().x();
  const double guns_deg =
      own.yaw_deg() + mount.turret->rest_deg() + own.turret_turn_ddeg(mount.index) / 10.0;
  return std::abs(wrapped_deg(heading_deg(aim_point_m - pivot_m) - guns_deg)) <= on_target_deg_;
}

bool Gunner::is_blind(const Mount& mount, const v1::ShipState& own, double elevation_deg) {
  const double bearing_deg = mount.turret->rest_deg() + own.turret_turn_ddeg(mount.index) / 10.0;
  return std::ranges::any_of(mount.turret->blind_sectors(), [&](const v1::BlindSector& sector) {
    const double middle_deg = (sector.from_deg() + sector.to_deg()) / 2;
    return elevation_deg < sector.clear_elevation_deg() &&
           std::abs(wrapped_deg(bearing_deg - middle_deg)) <= sector.to_deg() - middle_deg;
  });
}

void Gunner::train(const WorldView& world, Vec3 point_m, double slack_deg,
                   std::vector<v1::Order>& orders) {
  const auto bearing_deg = [&](Vec3 to_m) { return heading_deg(to_m - world.own.position_m); };
  if (aim_point_m_ &&
      std::abs(wrapped_deg(bearing_deg(point_m) - bearing_deg(*aim_point_m_))) < slack_deg) {
    return;
  }
  v1::Aim& aim = *orders.emplace_back().mutable_aim();
  aim.set_battery(battery_);
  set(*aim.mutable_aim_point_m(), point_m);
  aim_point_m_ = point_m;
}

}  // namespace broadside::bots
