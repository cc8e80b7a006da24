#include "server/bots/weapons/gunner.hpp"

#include <algorithm>
#include <limits>

#include "ballistics/random.hpp"
#include "proto/messages.hpp"
#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

// A snapshot can predate the last fire order and still show loaded guns, so the bot waits this
// long.
constexpr double fire_interval_s = 1;

// The aiming error that triggers a new order: while the guns reload, and while there is no target.
constexpr double loading_slack_deg = 8;
constexpr double idle_slack_deg = 30;
constexpr std::uint32_t nearly_loaded_ms = 2500;

constexpr double target_bias_max = 1.8;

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

// HE bursts harmlessly on a belt, so it is aimed at the deck and the superstructure.
double he_aim_height_m(const Profile& target) { return std::clamp(0.3 * target.beam_m, 2.0, 8.0); }

// Fire on a ship that is taking a zone sets the capture back.
bool is_taking_a_zone(const WorldView& world, const ObservedShip& ship) {
  return std::ranges::any_of(world.zones, [&](const auto& entry) {
    return entry.second.has_enemy && entry.second.holds(ship.position_m);
  });
}

}  // namespace

Gunner::Gunner(const v1::Content& content, const v1::MatchSettings& settings,
               const v1::ShipClass& ship_class, std::uint32_t battery, double range_scale,
               double first_salvo_s, std::uint64_t seed)
    : battery_(battery),
      seed_(seed),
      reach_m_(ship_class.batteries(static_cast<int>(battery)).range_max_m() * range_scale),
      on_target_deg_(settings.on_target_deg() * on_target_share),
      gravity_mps2_(settings.atmosphere().gravity_mps2()),
      mounts_(mounts_of(ship_class, battery)),
      hold_until_s_(first_salvo_s) {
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
                     bool may_fire, std::vector<v1::Order>& orders) {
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
    if (!mount.works(own)) continue;
    const std::uint32_t wait_ms = own.loaded_in_ms(mount.index);
    nearly_loaded = nearly_loaded || (may_fire && wait_ms < nearly_loaded_ms);
    ready = ready || (wait_ms == 0 && mount.is_on_target(own, shot->aim_point_m, on_target_deg_) &&
                      !mount.is_blind(mount.bearing_deg(own), elevation_deg));
  }
  if (!ready || !may_fire || world.time_s < hold_until_s_) {
    const double slack_deg = nearly_loaded ? on_target_deg_ : loading_slack_deg;
    return train(world, shot->aim_point_m, slack_deg, orders);
  }
  orders.push_back(fire_order(battery_, *shot->shell, shot->aim_point_m));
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
    std::optional<Vec3> aim_point_m = ammunition.aim_solver.lead(world.own.position_m, target);
    if (aim_point_m && ammunition.aim_solver.is_clear(world, *aim_point_m)) {
      if (ammunition.shell->kind() != v1::SHELL_KIND_AP)
        aim_point_m->y = he_aim_height_m(*target.profile);
      return Shot{target.id, ammunition.shell, *aim_point_m};
    }
  }
  return std::nullopt;
}

// Near and damaged ships come first, and those that show their sides. The current target is
// favored, because turrets turn slowly. Each bot has its own bias, so that a team does not waste
// all of its shells on one ship.
double Gunner::priority(const WorldView& world, const ObservedShip& target) const {
  if (target.id == preferred_id_) return std::numeric_limits<double>::infinity();
  const double bias =
      Random(seed_, Purpose::bot, {world.own.id, target.id}).uniform(1, target_bias_max);
  return bias * (target.id == target_id_ ? 1.3 : 1) * (is_taking_a_zone(world, target) ? 1.5 : 1) *
         (1 + side_shown_share(world.own.position_m, target)) /
         ((2 + target.health) * std::max(world.range_m(target.position_m), 1.0));
}

Gunner::Ammunition& Gunner::ammunition_for(const WorldView& world, const ObservedShip& target) {
  static_assert(v1::ShellKind_MAX == v1::SHELL_KIND_TORPEDO, "Decide when bots fire the new kind.");
  const bool piercing =
      prefers_ap(ammunition_types_[0].shell->caliber_mm(), world.own.position_m, target);
  const auto suited =
      std::ranges::find(ammunition_types_, piercing ? v1::SHELL_KIND_AP : v1::SHELL_KIND_HE,
                        [](const Ammunition& ammunition) { return ammunition.shell->kind(); });
  return suited != ammunition_types_.end() ? *suited : ammunition_types_[0];
}

void Gunner::train(const WorldView& world, Vec3 point_m, double slack_deg,
                   std::vector<v1::Order>& orders) {
  const auto bearing_deg = [&](Vec3 to_m) { return heading_deg(to_m - world.own.position_m); };
  if (aim_point_m_ &&
      std::abs(wrapped_deg(bearing_deg(point_m) - bearing_deg(*aim_point_m_))) < slack_deg) {
    return;
  }
  orders.push_back(aim_order(battery_, point_m));
  aim_point_m_ = point_m;
}

}  // namespace broadside::bots
