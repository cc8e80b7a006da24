#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "broadside/commands.hpp"
#include "broadside/content.hpp"
#include "broadside/events.hpp"

namespace broadside {

struct SimulationSettings {
  std::string rules = "arcade";               // Or "historical".
  std::map<std::string, double> constants{};  // Any of the rules' constants, by name.
  std::string map_name{};                     // Without one, an endless sea.
  double tick_hz = 30;                        // From 5 to 240.
  double time_scale = 1;  // Seconds of shell time to each second of the match, from 0.1 to 10.
  std::uint64_t seed = 1;
  bool fog_of_war = false;       // Without it, every team sees every ship.
  std::string mode = "sandbox";  // Or "annihilation", or "domination" on a map with zones.
  double duration_s = 0;         // The time limit, from the start of the battle; 0 for none.
};

struct ShipStatus {
  ShipId ship_id = no_ship;
  ShipClassIndex ship_class = 0;
  Team team = no_team;
  Pose pose;
  Vec3 velocity_mps;                     // Over the last tick.
  std::vector<double> turret_turns_rad;  // From rest, about +Y, in the order of the ship's file.
  std::optional<double> hit_points;      // None if it cannot sink.
  bool sunk = false;
  Teams seen_by;
  Modifiers modifiers;  // All of its effects and TuneShip together.
};

struct ShellStatus {
  ShellId shell_id = 0;
  ShellTypeIndex shell_type = 0;
  Vec3 position_m;
  Vec3 velocity_mps;  // In shell time.
};

struct TorpedoStatus {
  TorpedoId torpedo_id = 0;
  ShellTypeIndex shell_type = 0;
  Vec3 position_m;
  Vec3 velocity_mps;  // In match time.
  Teams seen_by;
};

struct SmokeStatus {
  Vec3 center_m;
  double radius_m = 0;
  double ends_s = 0;
  Teams seen_by;
};

// A firing solution. Out of range, it is the shot that carries farthest toward the target.
struct Aim {
  bool in_range = false;
  Vec3 aim_point_m;     // Where the target will be: for FireSalvo.
  Vec3 velocity_mps;    // At the muzzle: for LaunchShell.
  double flight_s = 0;  // In match time.
};

// A battle between two ticks, with its content and settings. It never changes, and a copy costs
// nothing.
class SavedBattle {
 public:
  // Moving copies, so that it is never empty.
  SavedBattle(const SavedBattle&) = default;
  SavedBattle& operator=(const SavedBattle&) = default;

 private:
  friend class Simulation;
  struct Impl;
  explicit SavedBattle(std::shared_ptr<const Impl> impl) : impl_(std::move(impl)) {}
  std::shared_ptr<const Impl> impl_;
};

// One battle, run by the code that the server runs, with no socket, clock or thread. The same
// commands give the same bits on any x86-64 or ARM64 machine. One thread at a time may use it.
//
// A function that is given a wrong name, or a number that is out of bounds, throws InputError and
// changes nothing.
class Simulation {
 public:
  explicit Simulation(const Content& content, const SimulationSettings& settings = {});
  Simulation(const Simulation& other);  // An independent battle that goes on as the other would.
  Simulation& operator=(const Simulation& other);
  Simulation(Simulation&&) noexcept;  // The source may only be assigned to or destroyed.
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  // Runs one tick, with the commands applied at its start. The report is valid until the next step.
  const TickReport& step(std::span<const Command> commands = {});
  const TickReport& step(std::initializer_list<Command> commands);

  // After `restore`, the same commands give the same events and hashes as they did after `save`.
  SavedBattle save() const;
  void restore(const SavedBattle& saved);

  // The next tick to run, and the match time at which it begins.
  std::uint32_t tick() const;
  double time_s() const;

  // The ending is set once the mode or the time limit has decided the battle.
  Phase phase() const;
  std::optional<Ending> ending() const;

  // Each is in order of id. The ships are all that have not been removed.
  std::vector<ShipStatus> ships() const;
  std::vector<ShellStatus> shells() const;

  // Each is in order of creation.
  std::vector<TorpedoStatus> torpedoes() const;
  std::vector<SmokeStatus> smoke() const;

  // Finds the low arc from a muzzle to a target that holds its course, ignoring land.
  Aim aim(ShellTypeIndex shell_type, Vec3 from_m, Vec3 target_m,
          Vec3 target_velocity_mps = {}) const;

  // Equal for equal battles, on any machine with the same version of Broadside.
  std::uint64_t state_hash() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
