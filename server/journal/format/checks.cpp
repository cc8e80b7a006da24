#include "server/journal/format/checks.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/battle/effects/modifier_fields.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/battle/torpedoes/launch.hpp"
#include "server/battle/vision/smoke.hpp"
#include "server/journal/format/malformed.hpp"

namespace broadside {
namespace {

// These limits exceed anything that the longest match can reach, and are far from any overflow.
constexpr double distance_max_m = 1e12;
constexpr double angle_max_rad = 1e10;
constexpr double amount_max = 1e30;
constexpr double wait_max_s = 1e6;
constexpr std::uint32_t tick_max = 1U << 31;

bool are_within(double max, std::initializer_list<double> values) {
  return std::ranges::all_of(values, [max](double value) { return std::abs(value) <= max; });
}

bool is_near(Vec3 vector, double max) { return are_within(max, {vector.x, vector.y, vector.z}); }

bool is_sound(const Pose& pose) {
  return is_near(pose.position_m, distance_max_m) &&
         are_within(angle_max_rad, {pose.yaw_rad, pose.pitch_rad, pose.roll_rad});
}

bool is_sound(const Command& command) { return field_out_of_bounds(command) == nullptr; }

bool is_sound(const FlightState& flight) {
  return is_near(flight.position_m, distance_max_m) && is_near(flight.velocity_mps, 1e6);
}

auto items_of(const auto& delta) {
  return delta ? std::span(delta->items) : decltype(std::span(delta->items)){};
}

class StateCheck {
 public:
  StateCheck(const BattleState& state, const BattleSettings& settings, const Catalog& catalog)
      : state_(state),
        settings_(settings),
        catalog_(catalog),
        now_s_(settings.time_s(state.tick)) {}

  void check(const Ship& ship) const {
    require(ship.ship_class < catalog_.ship_classes.size(), "a ship's class");
    require(ship.team <= team_count, "a ship's team");
    check_parts(ship, catalog_.ship_classes[ship.ship_class]);
    check_motion(ship);
    require(ship.exposure.visibility <= Visibility::hidden &&
                are_within(amount_max, {ship.exposure.struck_until_s, ship.exposure.flash_until_s,
                                        ship.score.damage_dealt, ship.flooded_share}) &&
                is_within(ship.exposure.flash_m, 0, position_max_m),
            "a ship's condition");
    for (const CompartmentState& compartment : ship.compartments) check(compartment);
    for (const TurretState& turret : ship.turrets) {
      require(are_within(angle_max_rad, {turret.turn_rad, turret.last_turn_rad}),
              "a turret's turn");
    }
    for (const std::optional<Vec3>& point_m : ship.aim_points_m) {
      require(is_near(point_m.value_or(Vec3{}), position_max_m), "an aim point");
    }
    require(is_ship_or_none(ship.flooded_by), "a ship's attacker");
    check_effects(ship);
    const Stake stake = ship.stake.value_or(Stake{});
    require(are_within(amount_max, {stake.left, stake.full, ship.score.zones_captured,
                                    ship.score.zones_defended, ship.score.spotting_damage}),
            "a ship's score");
  }

  void check(const BattleProgress& progress) const {
    const Mode& mode = *find_mode(settings_.mode);
    const bool has_begun = state_.tick > 0;
    const std::size_t zones =
        has_begun && mode.needs_zones ? catalog_.maps[*settings_.map].zones.size() : 0;
    require(is_within(progress.until_s, 0, now_s_ + wait_max_s) &&
                progress.started_tick.value_or(0) <= state_.tick,
            "the battle's phase");
    require(progress.points.size() == (has_begun && mode.has_points ? team_count : 0) &&
                std::ranges::all_of(progress.points,
                                    [](std::uint32_t points) { return points <= 1'000'000'000; }),
            "the points");
    require(progress.ending.value_or(Ending{}).winner <= team_count &&
                progress.provisional_ending.value_or(Ending{}).winner <= team_count,
            "the winner");
    require(progress.zones.size() == zones, "the number of zones");
    for (const ZoneState& zone : progress.zones) {
      require(zone.owner <= team_count && zone.taker <= team_count, "a zone's team");
      for (const CaptureShare& share : zone.shares) {
        require(share.ship_id != no_ship && is_ship_or_none(share.ship_id) &&
                    is_within(share.share, 0, 1),
                "a share of a capture");
      }
    }
  }

  void check(const Shell& shell) const {
    require(
        shell.shell_type < catalog_.shell_types.size() &&
            catalog_.shell_types[shell.shell_type].has_figures_for(settings_.rules.ruleset->name),
        "a shell's type");
    require(is_ship_or_none(shell.owner_id), "a shell's ship");
    require(is_sound(TuneShip{.damage_scale = shell.damage_scale}), "a shell's damage");
    require(shell.medium <= Medium::unknown && is_sound(shell.launch) &&
                is_sound(shell.leg.start) && is_sound(shell.leg.end),
            "a shell's flight");
    const Leg& leg = shell.leg;
    const double earliest_end_s = shell.medium == Medium::water ? leg.start_s : now_s_ - 1e-6;
    require(is_within(shell.launched_s, 0, now_s_ + 1e-6) &&
                is_within(leg.start_s, 0, now_s_ + 1e-6) &&
                is_within(leg.end_s, std::max(leg.start_s, earliest_end_s), now_s_ + 100) &&
                is_within(shell.deadline_s, now_s_ - 1, now_s_ + wait_max_s),
            "a shell's time");
    for (const CompartmentEntry& entry : shell.entries) {
      require(entry.ship_id != no_ship && is_ship_or_none(entry.ship_id), "a shell's victim");
      const ShipClass& victim = catalog_.ship_classes[state_.ship(entry.ship_id).ship_class];
      require(!entry.compartment || *entry.compartment < victim.compartments.size(),
              "a shell's compartment");
    }
  }

  void check(const Torpedo& torpedo) const {
    require(torpedo.shell_type < catalog_.shell_types.size() &&
                catalog_.shell_types[torpedo.shell_type].kind == ShellKind::torpedo,
            "a torpedo's type");
    require(torpedo.id != 0 && is_ship_or_none(torpedo.owner_id) && torpedo.team <= team_count &&
                is_sound(FlightState{torpedo.from_m, torpedo.velocity_mps}) &&
                is_within(torpedo.launched_s, 0, now_s_) &&
                is_sound(TuneShip{.damage_scale = torpedo.damage_scale}),
            "a torpedo");
  }

  void check(const SmokePuff& puff) const {
    require(is_near(puff.center_m, distance_max_m) && puff.team <= team_count &&
                is_within(puff.radius_m, 0, smoke_radius_max_m) &&
                is_within(puff.ends_s, 0, now_s_ + smoke_life_max_s),
            "a puff of smoke");
  }

 private:
  bool is_ship_or_none(ShipId id) const { return id == no_ship || state_.has_ship(id); }

  void check_effects(const Ship& ship) const {
    require(is_sound(TuneShip{ship.id,
                              {},
                              ship.speed_scale,
                              ship.reload_scale,
                              ship.range_scale,
                              ship.dispersion_scale,
                              ship.damage_scale,
                              ship.detection_scale}),
            "a ship's tuning");
    require(is_within(ship.healable, 0, amount_max) && is_ship_or_none(ship.secondary_target_id) &&
                ship.effects.size() <= effects_max + consumables_max,
            "a ship's condition");
    for (const Effect& effect : ship.effects) {
      require(is_sound(AddEffect{ship.id, effect.name, effect.modifiers}), "a ship's effect");
    }
  }

  static void check_parts(const Ship& ship, const ShipClass& ship_class) {
    const auto fit = [&](const auto& states, const auto& parts) {
      return states.size() == (ship.removed ? 0 : parts.size());
    };
    require(fit(ship.compartments, ship_class.compartments) &&
                fit(ship.turrets, ship_class.turrets) &&
                fit(ship.aim_points_m, ship_class.batteries) &&
                fit(ship.consumables, ship_class.consumables) && (ship.sunk || !ship.removed) &&
                (!ship.sunk_at_s || (ship.sunk && !ship.removed)),
            "the number of a ship's parts");
    require(ship.hit_points.has_value() == (ship_class.hit_points && !ship.removed) &&
                is_within(ship.hit_points.value_or(0), 0, ship_class.hit_points.value_or(0)),
            "a ship's health");
  }

  static void check_motion(const Ship& ship) {
    require(
        is_sound(ship.pose) && is_sound(SpawnShip{.drift = ship.drift}) &&
            are_within(1, {ship.throttle, ship.rudder}) && are_within(2, {ship.rudder_position}) &&
            are_within(angle_max_rad, {ship.heel_rad, ship.list_goal_rad, ship.list_rad,
                                       ship.trim_goal_rad, ship.trim_rad}) &&
            are_within(1e9, {ship.settling_goal_m, ship.settling_m, ship.sunk_at_s.value_or(0)}) &&
            are_within(1e6, {ship.speed_mps, ship.sway_mps, ship.yaw_rate_rad_per_s}) &&
            is_near(ship.velocity_mps, 1e9),
        "a ship's motion");
  }

  void check(const CompartmentState& state) const {
    const FireState fire = state.fire.value_or(FireState{});
    require(state.module <= ModuleState::destroyed && is_ship_or_none(fire.attacker_id) &&
                are_within(amount_max,
                           {state.damage, state.module_harm, state.disabled_until_s, state.heat,
                            state.water, state.holes_x_m, fire.damaged_until_s, fire.ends_s}),
            "a compartment's state");
    for (const Hole& hole : state.holes) {
      require(are_within(mesh_reach_max_m, {hole.x_m, hole.y_m, hole.z_m}) &&
                  is_within(hole.area_m2, 1e-30, amount_max) && is_ship_or_none(hole.attacker_id),
              "a hole");
    }
  }

  const BattleState& state_;
  const BattleSettings& settings_;
  const Catalog& catalog_;
  double now_s_;
};

}  // namespace

void check_header(const RecordingHeader& header) {
  const MatchPlan& plan = header.plan;
  const ContentHashes& content = header.content;
  require(is_within(plan.battle.tick_hz, tick_hz_min, tick_hz_max) &&
              is_within(plan.battle.time_scale, time_scale_min, time_scale_max) &&
              is_within(plan.flush_hz, 1e-3, tick_hz_max),
          "the match's pace");
  require(is_within(plan.duration_s, 0, 1e9) && is_within(plan.abandoned_after_s, 0, 1e9),
          "the match's duration");
  require(is_within(plan.wait_s, 0, start_delay_max_s) &&
              is_within(plan.countdown_s, 0, start_delay_max_s) && is_within(plan.join_s, 0, 1e9) &&
              is_within(plan.forfeit_s, 0, 1e9),
          "the match's start");
  require(header.teams >= 1 && header.teams <= 32, "the number of teams");
  require(!plan.battle.map || *plan.battle.map < content.maps.size(), "the match's map");
  const auto is_class = [&](std::uint32_t index) { return index < content.ships.size(); };
  require(plan.seats == 0 || (plan.seats <= 10'000 && !plan.ships.empty() &&
                              std::ranges::all_of(plan.ships, is_class)),
          "the match's seating");
  // The id becomes part of a path.
  require(content.whole.size() == 32 &&
              content.whole.find_first_not_of("0123456789abcdef") == std::string::npos,
          "the content's hash");
}

void check_command(const Command& command) { require(is_sound(command), "a command"); }

void check_match_state_delta(const MatchStateDelta& change, const RecordingHeader& header) {
  for (const auto& [index, seat] : items_of(change.seats)) {
    require(seat.id != no_seat && seat.team != no_team && seat.team <= header.teams &&
                seat.ship_class < header.content.ships.size() &&
                printable(seat.extra_json) == seat.extra_json,
            "a seat");
  }
  for (const auto& [index, line] : items_of(change.roster)) {
    require(printable(line.player_name) == line.player_name &&
                printable(line.player_id) == line.player_id,
            "a player's name");
    require(!line.goal || is_in_world(line.goal->place_m.value_or(Vec3{})), "a bot's goal");
  }
  for (const auto& [index, value] : items_of(change.values)) {
    require(index < values_max && printable(value.key) == value.key &&
                value.value.size() <= value_bytes_max && is_valid_utf8(value.value),
            "a director's value");
  }
  require(!change.ending || change.ending->winner <= header.teams, "the winner");
}

void check_match_state(const MatchState& match_state, const BattleState& state) {
  require(match_state.roster.size() == state.ships.size(), "the length of the roster");
  for (const RosterLine& line : match_state.roster) {
    require(!line.goal || line.goal->target_id <= state.ships.size(), "a bot's goal");
  }
  SeatId last_id = no_seat;
  for (const Seat& seat : match_state.seats) {
    require(seat.id == ++last_id && seat.ship_id != no_ship && seat.ship_id <= state.ships.size(),
            "a seat");
  }
}

void check_battle_state(const BattleState& state, const BattleSettings& settings,
                        const Catalog& catalog) {
  require(state.tick <= tick_max, "a checkpoint's tick");
  const StateCheck check(state, settings, catalog);
  check.check(state.progress);
  ShipId id = no_ship;
  for (const Ship& ship : state.ships) {
    require(settings.ships_max == unlimited_ships ? ship.id > id : ship.id == id + 1,
            "a ship's id");
    id = ship.id;
    check.check(ship);
  }
  for (const Shell& shell : state.shells) check.check(shell);
  require(state.torpedoes.size() <= torpedoes_max && state.smoke.size() <= smoke_puffs_max,
          "the number of torpedoes or puffs of smoke");
  for (const Torpedo& torpedo : state.torpedoes) check.check(torpedo);
  for (const SmokePuff& puff : state.smoke) check.check(puff);
}

}  // namespace broadside
