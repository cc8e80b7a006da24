#pragma once

#include <vector>

#include "server/battle/battle.hpp"
#include "tests/support/arcade_trajectories.hpp"
#include "tests/support/shapes.hpp"

namespace broadside::test {

// An AP shell with the gun's arcade figures. By default it is the 406 mm one, which has historical
// figures too and a fuze that arms on 68 mm.
ShellType ap_shell(const ArcadeGun& gun = arcade_guns[1]);

// The same shell as HE or SAP that gets through 68 mm.
ShellType bursting_shell(ShellKind kind);

Compartment box_compartment(std::string name, CompartmentKind kind, Vec3 min_m, Vec3 max_m);

// The events of some ticks.
struct EventLog {
  std::vector<Event> events;

  template <class What>
  std::vector<What> all() const {
    std::vector<What> found;
    for (const Event& event : events) {
      if (const auto* what = std::get_if<What>(&event.what)) found.push_back(*what);
    }
    return found;
  }

  // When the first such event happened.
  template <class What>
  double time_of() const {
    for (const Event& event : events) {
      if (std::holds_alternative<What>(event.what)) return event.time_s;
    }
    return -1;
  }

  // Every plate hit and the endings, such as "belt through, deck ricochet; splash".
  std::string outline() const;
};

// Targets to shoot at. Set what differs from the defaults, then fire.
struct FiringRange {
  // Targets stand this high by default, so that the sea is out of the way.
  static constexpr Vec3 site_m{0, 500, 0};

  BattleSettings settings;
  Catalog catalog{.shell_types = {ap_shell()}};
  std::vector<Command> ships;

  ShellType& shell() { return catalog.shell_types[0]; }

  // Adds a ship of a class of its own.
  ShipClass& add_target(const Triangles& triangles, std::vector<Plate> plates,
                        const Pose& pose = {site_m}, const Drift& drift = {});

  // Takes gravity and drag away, so that paths are straight and speeds are known.
  void remove_gravity_and_air();

  Battle begin() const;

  // Runs a new battle with the ships and these shots, until every shell has ended.
  EventLog fire(const std::vector<LaunchShell>& shots) const;
  EventLog fire(Vec3 from_m, Vec3 velocity_mps) const {
    return fire({{.from_m = from_m, .velocity_mps = velocity_mps}});
  }
};

inline constexpr Vec3 site = FiringRange::site_m;

}  // namespace broadside::test
