#pragma once

#include <storage.pb.h>

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"
#include "server/journal/format/entries.hpp"
#include "server/journal/format/header.hpp"
#include "server/journal/schema/mapping_macros.hpp"

// Every stored type with the names of its members, which are also the names of its fields in
// storage.proto. One list serves both writing and reading, and its order does not matter. A list
// that lacks a member, or a value of an enum, does not compile.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"

namespace broadside {

// Geometry.
BROADSIDE_STORED(Vec3, x, y, z);
BROADSIDE_STORED(Pose, position_m, yaw_rad, pitch_rad, roll_rad);
BROADSIDE_STORED(Drift, velocity_mps, yaw_rate_rad_per_s);
BROADSIDE_STORED(Box, min_m, max_m);

// The header. It stores the rules by name, apart from the settings.
BROADSIDE_STORED(RecordingHeader, server_version, match_id, began_unix_s, plan, rules, content,
                 wire_content, wire_settings, teams, known_fields);
BROADSIDE_STORED_ENUM(MatchKind, players, directed, stepped);
BROADSIDE_STORED(MatchPlan, name, kind, battle, flush_hz, seats, ships, bots, allows_spectators,
                 duration_s, abandoned_after_s, key, is_public, mode, players_to_start, wait_s,
                 countdown_s, holds_start, join_s, forfeit_s);
BROADSIDE_STORED_EXCEPT(BattleSettings, (rules, mode, duration_s), tick_hz, time_scale, seed,
                        shells_max, ships_max, map, fog_of_war);
BROADSIDE_STORED(NamedRules, ruleset, constants);
BROADSIDE_STORED(ContentHashes, whole, ships, shells, maps);
BROADSIDE_STORED(NamedHash, name, hash);

// Commands.
BROADSIDE_STORED_KIND(SpawnShip, spawn_ship, ship_class, team, pose, throttle, drift, at_team_spawn,
                      replaces_id, is_late, keeps_score);
BROADSIDE_STORED_KIND(HoldStart, hold_start, wait_s);
BROADSIDE_STORED_KIND(StartBattle, start_battle, countdown_s);
BROADSIDE_STORED_KIND(Steer, steer, ship_id, throttle, rudder);
BROADSIDE_STORED_KIND(AimBattery, aim_battery, ship_id, battery, aim_point_m);
BROADSIDE_STORED_KIND(FireSalvo, fire_salvo, ship_id, battery, shell_type, aim_point_m);
BROADSIDE_STORED_KIND(LaunchShell, launch_shell, shell_type, owner_id, from_m, velocity_mps, at_s);
BROADSIDE_STORED_KIND(Repair, repair, ship_id);
BROADSIDE_STORED_KIND(PoseShip, pose_ship, ship_id, pose, drift, teleport, turret_turns_rad);
BROADSIDE_STORED_KIND(RemoveShip, remove_ship, ship_id);
BROADSIDE_STORED_KIND(DamageShip, damage_ship, ship_id, amount, attacker_id);
BROADSIDE_STORED_KIND(HealShip, heal_ship, ship_id, amount);
BROADSIDE_STORED_ENUM(Visibility, normal, revealed, hidden);
BROADSIDE_STORED_KIND(TuneShip, tune_ship, ship_id, visibility, speed_scale, reload_scale,
                      range_scale, dispersion_scale, damage_scale, detection_scale);
BROADSIDE_STORED_KIND(UseConsumable, use_consumable, ship_id, name);
BROADSIDE_STORED_KIND(SetSecondaries, set_secondaries, ship_id, target_id, hold_fire);
BROADSIDE_STORED_KIND(LaunchTorpedo, launch_torpedo, shell_type, owner_id, from_m, yaw_rad);
BROADSIDE_STORED_KIND(LaySmoke, lay_smoke, center_m, radius_m, duration_s);
BROADSIDE_STORED(Modifiers, speed_scale, reload_scale, range_scale, dispersion_scale, damage_scale,
                 detection_scale, heal_share_per_s, ship_sight_m, torpedo_sight_m, smoke_radius_m,
                 smoke_life_s);
BROADSIDE_STORED_KIND(AddEffect, add_effect, ship_id, name, modifiers, duration_s);
BROADSIDE_STORED_KIND(RemoveEffect, remove_effect, ship_id, name);

// Flushes, with the changes to the match's state.
BROADSIDE_STORED(RecordedFlush, tick, unix_s, events, snapshot, checkpoint, result, restarted_by,
                 is_save, delta);
BROADSIDE_STORED_EXCEPT(EncodedEvent, (message), bytes, known_to, is_redacted);
BROADSIDE_STORED(MatchStateDelta, seats, last_order_ids, directors, roster, epochs,
                 next_event_numbers, ending, values);
BROADSIDE_STORED(ListDelta<DirectorValue>, size, items);
BROADSIDE_STORED(DirectorValue, key, value, audience);
BROADSIDE_STORED(ListDelta<Seat>, size, items);
BROADSIDE_STORED(Seat, id, team, ship_class, ship_id, owner, last_order_id, extra_json);
BROADSIDE_STORED(ListDelta<DirectorRecord>, size, items);
BROADSIDE_STORED(DirectorRecord, director, last_order_id);
BROADSIDE_STORED(ListDelta<RosterLine>, size, items);
BROADSIDE_STORED(RosterLine, player_name, seat_id, is_bot, joined_tick, removed_tick, has_fired,
                 player_id, goal);
BROADSIDE_STORED(DirectorGoal, place_m, target_id, is_idle);
BROADSIDE_STORED(ListDelta<Epoch>, size, items);
BROADSIDE_STORED(Epoch, id, first_numbers);
using EndingReason = Ending::Reason;
BROADSIDE_STORED_ENUM(EndingReason, sunk, abandoned, time, director, points, forfeit);
BROADSIDE_STORED(Ending, reason, winner);

// Checkpoints.
BROADSIDE_STORED(BattleState, tick, shells_fired, ships, shells, torpedoes, smoke, progress);
BROADSIDE_STORED_EXCEPT(Ship, (may_have_damage_effects), id, ship_class, team, pose, drift,
                        throttle, rudder, rudder_position, speed_mps, sway_mps, heel_rad,
                        speed_scale, reload_scale, velocity_mps, yaw_rate_rad_per_s, sunk, removed,
                        hit_points, compartments, turrets, aim_points_m, repair_at_tick,
                        flooded_share, list_goal_rad, list_rad, settling_goal_m, settling_m,
                        trim_goal_rad, trim_rad, flooded_by, sunk_at_s, exposure, score, stake,
                        range_scale, dispersion_scale, damage_scale, detection_scale, effects,
                        consumables, healable, next_puff_tick, secondary_target_id,
                        secondaries_hold_fire);
BROADSIDE_STORED(Effect, name, modifiers, ends_tick);
BROADSIDE_STORED(ConsumableState, charges_left, ready_at_tick);
BROADSIDE_STORED_ENUM(ModuleState, working, disabled, destroyed);
BROADSIDE_STORED(CompartmentState, damage, module, module_harm, disabled_until_s, fire, burnt_out,
                 heat, water, holes, is_flooding, holes_x_m);
BROADSIDE_STORED(Hole, x_m, y_m, z_m, area_m2, attacker_id);
BROADSIDE_STORED(FireState, attacker_id, damaged_until_s, ends_s);
BROADSIDE_STORED(TurretState, turn_rad, last_turn_rad, loaded_at_tick);
BROADSIDE_STORED(Exposure, seen_by, visibility, struck_until_s, flash_m, flash_until_s);
BROADSIDE_STORED(Score, damage_dealt, ships_sunk, shells_fired, shells_hit, torpedoes_launched,
                 torpedoes_hit, zones_captured, zones_defended, spotting_damage);
BROADSIDE_STORED_ENUM(Medium, air, water, dry, unknown);
BROADSIDE_STORED_EXCEPT(Shell, (may_be_entering), id, shell_type, owner_id, medium, fuze_armed,
                        ricochets, plates_met, deadline_s, leg, bursts_at_deadline, launched_s,
                        launch, entries, seen_by, launch_seen_by, cap_off_s, is_broken,
                        damage_scale);
BROADSIDE_STORED(Leg, start_s, end_s, start, end);
BROADSIDE_STORED(FlightState, position_m, velocity_mps);
BROADSIDE_STORED(CompartmentEntry, ship_id, compartment);
BROADSIDE_STORED(Torpedo, id, shell_type, owner_id, team, launched_s, from_m, velocity_mps,
                 damage_scale, seen_by);
BROADSIDE_STORED(SmokePuff, center_m, radius_m, ends_s, team, seen_by);
BROADSIDE_STORED(Stake, left, full);
BROADSIDE_STORED_ENUM(Phase, waiting, countdown, battle, ending);
BROADSIDE_STORED(BattleProgress, phase, until_s, started_tick, zones, points, provisional_ending,
                 ending);
BROADSIDE_STORED(ZoneState, owner, taker, is_contested, shares);
BROADSIDE_STORED(CaptureShare, ship_id, share);

// Content.
BROADSIDE_STORED(Catalog, ship_classes, shell_types, maps);
BROADSIDE_STORED_EXCEPT(ShipClass, (derived), name, hit_points, armor, plates, compartments,
                        handling, batteries, turrets, outline, detection_m, fire_duration_s,
                        displacement_t, extra_json, consumables, upgrades,
                        smoke_firing_detection_m);
BROADSIDE_STORED(Consumable, name, charges, duration_s, cooldown_s, modifiers);
BROADSIDE_STORED(Upgrade, name, modifiers, fitted);
BROADSIDE_STORED_ENUM(ArmorKind, homogeneous, face_hardened);
BROADSIDE_STORED(Plate, name, thickness_mm, quality, solid, armor, detailed_quality);
BROADSIDE_STORED_ENUM(CompartmentKind, citadel, magazine, engine, steering, hull, superstructure,
                      turret);
BROADSIDE_STORED(Compartment, name, kind, box, mesh, volume_m3, hit_points, module_hit_points,
                 turret);
BROADSIDE_STORED(Handling, speed_max_mps, astern_share, acceleration_mps2, turning_radius_m,
                 rudder_shift_s, turn_speed_loss_share, heel_deg);
BROADSIDE_STORED_ENUM(BatteryKind, guns, secondary, tubes);
BROADSIDE_STORED(Battery, name, shell_types, reload_s, range_max_m, dispersion, kind, spread_deg);
BROADSIDE_STORED(Dispersion, slope, base_m, taper_m, vertical_ratio, sigma);
BROADSIDE_STORED(Turret, name, battery, pivot_m, muzzles_m, rest_rad, traverse_dps, arc, module,
                 armor, elevation_min_deg, elevation_max_deg);
BROADSIDE_STORED(TurretArc, from_rad, to_rad);
BROADSIDE_STORED_ENUM(ShellKind, ap, he, sap, torpedo);
BROADSIDE_STORED_EXCEPT(ShellType, (speed_place), name, kind, caliber_mm, mass_kg, muzzle_speed_mps,
                        damage, fuze_delay_s, fuze_threshold_mm, penetration_mm, fire_chance,
                        ricochet_deg, water_drag, figures, extra_json, torpedo);
BROADSIDE_STORED(TorpedoFigures, range_m, arming_m, depth_m, detection_m);
BROADSIDE_STORED_ENUM(DragTable, none, g1, g7);
BROADSIDE_STORED(ShellFigures, drag_table, drag_factor, piercing);
BROADSIDE_STORED_EXCEPT(Map, (derived), name, size_x_m, size_z_m, spawns, islands, extra_json,
                        zones);
BROADSIDE_STORED(Zone, name, center_m, radius_m);
BROADSIDE_STORED(Spawn, team, pose);

}  // namespace broadside

#pragma GCC diagnostic pop
