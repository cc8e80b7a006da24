#pragma once

#include <span>
#include <vector>

#include "armor_meshes/openings/openings.hpp"
#include "server/battle/catalog/shell_models.hpp"
#include "server/battle/geometry/box_set_2d.hpp"
#include "server/battle/shells/armor_collider.hpp"
#include "server/battle/shells/substep.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// Advances all shells, and selects the few that may have an event.
//
// For most of its flight a shell is near nothing. So each leg of its path is tested against the
// sea, the land and the space that ships could reach, and the shell sleeps until the first substep
// in which it might touch one. Only then is its segment computed and tested against the armor.
//
// Nothing here is battle state: waking every shell in every substep gives identical results.
class HitFinder {
 public:
  // Call before the first tick, if at all. The map must outlive it.
  void watch_land(const Map& map) { map_ = &map; }

  // Call it when the shells have been replaced by others.
  void wake_all() { wake_times_.clear(); }

  // Call once for each tick, before its substeps. The colliders must be in order of id, and stay
  // valid through the substeps.
  void watch(std::span<const ArmorCollider> colliders, const Substep& substep);

  // Advances the shells through the next substep. Returns, in ascending order, the indices of those
  // that cross a plate, land or the sea, expire, are not in the air, or may enter a compartment.
  std::span<const std::uint32_t> advance(std::vector<Shell>& shells,
                                         const ShellModels& shell_models, const Substep& substep);

  // Takes the place of `advance`, and returns the index of every shell.
  std::span<const std::uint32_t> pick_all(std::size_t shells);

  // Removes the shells at these ascending indices, and fills their places from the back. Call it
  // directly after `advance` or `pick_all`. Between substeps, shells may be appended.
  void remove(std::vector<Shell>& shells, std::span<const std::uint32_t> indices);

  // How many segments have come within the bounds of a ship's armor, and how many crossed it.
  std::uint64_t segments_tested() const { return segments_tested_; }
  std::uint64_t segments_hit() const { return segments_hit_; }

 private:
  // Shells are processed in groups of this size, so that they stay in cache between passes.
  static constexpr std::size_t group_size = BoxSet2d::boxes_max;

  struct Candidate {
    std::uint32_t place;  // The shell's position in `awake_`.
    double from_s;
    double width_m;
  };

  // A ship during one substep.
  struct Target {
    const ArmorCollider* collider = nullptr;
    CoordinateFrame start;
    CoordinateFrame end;

    // The segments that may hit it, in its frame, and the shells that they belong to.
    std::vector<Segment> paths;
    std::vector<Candidate> candidates;
  };

  // A shell of the current group whose leg is in the air in this substep.
  struct Forecast {
    const Shell* shell;
    std::uint32_t place;      // The shell's position in `awake_`.
    double sag_m;             // The arc is no farther than this from its chord.
    double margin_m;          // It can hit only armor that is now within this of the chord.
    double earliest_event_s;  // The earliest possible event found so far.

    // Records a stretch of the chord that is near an obstacle. Returns whether it is in this
    // substep.
    bool comes_close(const std::optional<Stretch>& close, const Substep& substep);
  };

  void place_targets(const Substep& substep);
  void renew_legs(std::span<Shell> shells, std::span<const std::uint32_t> awake,
                  const ShellModels& shell_models, const Substep& substep);
  void add_forecast(const Shell& shell, std::uint32_t place, const Substep& substep);
  std::span<const Box> gather_low();
  void look_for_ships(const Substep& substep);
  void add_candidate(Target& target, const Forecast& forecast, const Substep& substep);
  void look_for_land(const Substep& substep);
  void set_wake_times(const Substep& substep);
  void test_candidates(const Substep& substep);
  void test_openings(const ShipClass& ship_class, ArmorPart part, const Segment& path,
                     const Candidate& candidate);
  void test_turret(const Target& target, std::uint32_t turret, const Substep& substep);
  void gather_with_events();

  std::span<const ArmorCollider> colliders_;
  const ShellModels* shell_models_ = nullptr;
  std::vector<Target> targets_;
  std::vector<Target*> busy_;
  BoxSet2d ship_boxes_;
  double top_m_ = 0;  // The top of the tallest ship.

  const Map* map_ = nullptr;

  // Wake times stay valid as long as no ship exceeds these speeds, teleports or spawns.
  double speed_max_mps_ = 0;
  double turn_max_rad_per_s_ = 0;
  std::vector<std::pair<ShipId, Pose>> last_poses_;  // A turret stays in its swept bounds.

  // Substeps are counted modulo 256, and each shell has the count at which it wakes.
  std::uint8_t now_ = 0;
  std::vector<std::uint8_t> wake_times_;

  std::span<const std::uint32_t> awake_;
  std::vector<std::uint32_t> awake_storage_;
  std::vector<std::uint32_t> renewed_;
  FlightBatch batch_;
  std::vector<Forecast> forecasts_;
  std::array<Forecast*, group_size> low_{};
  std::array<Box, group_size> reaches_;
  std::vector<std::uint8_t> hit_flags_;  // Bit flags of what each awake shell meets.
  std::vector<std::vector<std::uint32_t>>
      near_turrets_;  // For each, indices of the target's paths.
  std::vector<Segment> paths_in_turret_;
  std::vector<std::uint32_t> crossings_;
  std::vector<Opening> openings_;
  std::vector<std::uint32_t> with_events_;
  std::uint64_t segments_tested_ = 0;
  std::uint64_t segments_hit_ = 0;
};

}  // namespace broadside
