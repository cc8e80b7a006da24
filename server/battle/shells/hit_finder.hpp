#pragma once

#include <span>
#include <vector>

#include "server/battle/catalog/shell_models.hpp"
#include "server/battle/geometry/box_set_2d.hpp"
#include "server/battle/shells/armor_collider.hpp"
#include "server/battle/shells/substep.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// Flies all shells, and picks out the few to which something happens.
//
// For most of its flight a shell is near nothing. So each leg of its path is held against the sea,
// the land and where ships could get to, and the shell sleeps until the first slice in which it
// might touch any. Only then is its segment cut and tested against the armor.
//
// Nothing here is part of the match's state: waking every shell in every slice gives the same bits.
class HitFinder {
 public:
  // Call before the first tick, if at all. The islands must outlive it.
  void watch_land(std::span<const Island> islands);

  // Call once for each tick, before its slices. The bodies must last through them.
  void watch(std::span<const ArmorCollider> colliders, const Substep& substep);

  // Takes the shells through the next slice. Returns the indices, rising, of those whose segment
  // crosses a plate, land or the sea, whose time runs out, that are not in the air, or that may
  // enter a compartment.
  std::span<const std::uint32_t> advance(std::vector<Shell>& shells,
                                         const ShellModels& shell_models, const Substep& substep);

  // Takes out the shells at these indices, which must rise, and fills their places from the back.
  // Call it straight after `advance`. Between slices, shells may be added at the back.
  void remove(std::vector<Shell>& shells, std::span<const std::uint32_t> indices);

  // How many segments have come within the bounds of a ship's armor, and how many crossed it.
  std::uint64_t segments_tested() const { return segments_tested_; }
  std::uint64_t segments_hit() const { return segments_hit_; }

 private:
  // Shells are worked on this many at a time, so that they stay in cache from one pass to the next.
  static constexpr std::size_t group_size = BoxSet2d::boxes_max;

  struct Candidate {
    std::uint32_t place;  // Of the shell, in `awake_`.
    double from_s;
  };

  // A ship during one slice.
  struct Target {
    const ArmorCollider* collider = nullptr;
    CoordinateFrame start;
    CoordinateFrame end;

    // The segments that may hit it, in its frame, and whose they are.
    std::vector<Segment> paths;
    std::vector<Candidate> candidates;
  };

  // A shell of the group in hand, whose leg is in the air in this slice.
  struct Forecast {
    const Shell* shell;
    std::uint32_t place;      // In `awake_`.
    double sag_m;             // The arc is no farther than this from its chord.
    double margin_m;          // It can hit only armor that is now within this of the chord.
    double earliest_event_s;  // Nothing found so far can happen to it sooner.

    // Notes a stretch of the chord that is close to something. Returns whether it is in the slice.
    bool comes_close(const std::optional<Stretch>& close, const Substep& substep);
  };

  void place_targets(const Substep& substep);
  void renew_legs(std::span<Shell> shells, std::span<const std::uint32_t> awake,
                  const ShellModels& shell_models, const Substep& substep);
  void add_forecast(const Shell& shell, std::uint32_t place, const Substep& substep);
  std::span<const Box> gather_low(double top_m, double Forecast::*margin_m);
  void look_for_ships(const Substep& substep);
  void add_candidate(Target& target, const Forecast& forecast, const Substep& substep);
  void look_for_land(const Substep& substep);
  void set_wake_times(const Substep& substep);
  void test_candidates(const Substep& substep);
  void test_turret(const Target& target, std::uint32_t turret, const Substep& substep);
  void gather_with_events();

  std::span<const ArmorCollider> colliders_;
  std::vector<Target> targets_;
  std::vector<Target*> busy_;
  BoxSet2d ship_boxes_;
  double top_m_ = 0;  // Of the tallest ship.

  std::vector<const Island::Tile*> tiles_;
  BoxSet2d tile_boxes_;
  double land_top_m_ = -Box::endless;

  // What sleeping shells rely on: no ship moves faster than this, jumps, or appears.
  double speed_max_mps_ = 0;
  double turn_max_rad_per_s_ = 0;
  std::vector<std::optional<Pose>> last_poses_;  // By ship id. A turret stays in its swept bounds.

  // Slices are counted modulo 256, and each shell has the count at which it wakes.
  std::uint8_t now_ = 0;
  std::vector<std::uint8_t> wake_times_;

  std::span<const std::uint32_t> awake_;
  std::vector<std::uint32_t> awake_storage_;
  std::vector<std::uint32_t> renewed_;
  FlightBatch batch_;
  std::vector<Forecast> forecasts_;
  std::array<Forecast*, group_size> low_{};
  std::array<Box, group_size> reaches_;
  std::vector<std::uint8_t> hit_flags_;  // For each that is awake: what it meets, as bits.
  std::vector<std::uint32_t> near_turret_;
  std::vector<Segment> paths_in_turret_;
  std::vector<std::uint32_t> crossings_;
  std::vector<std::uint32_t> with_events_;
  std::uint64_t segments_tested_ = 0;
  std::uint64_t segments_hit_ = 0;
};

}  // namespace broadside
