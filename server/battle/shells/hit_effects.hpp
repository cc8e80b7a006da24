#pragma once

#include <span>
#include <vector>

#include "server/battle/damage/pending_damage.hpp"
#include "server/battle/shells/contact.hpp"
#include "server/battle/state.hpp"

// Finding what a shell does besides its direct damage: holes, fires and fragments.
namespace broadside {

struct DamageSource {
  const Shell& shell;
  const ShellModel& model;
  std::uint64_t seed;                   // The battle's.
  std::vector<PendingEffect>& effects;  // The functions below add to these.
};

// The compartments on the two sides of a plate, if there are any.
struct PlateSides {
  std::optional<std::uint32_t> before;
  std::optional<std::uint32_t> beyond;
};

// A hole of this many calibers, where something passes between a compartment and the outside.
void add_hole(const DamageSource& source, const ArmorCollider& collider, std::uint32_t compartment,
              const Waypoint& at, double calibers);

// The fire that a burst on a plate may start.
void add_ignition(const DamageSource& source, const ArmorCollider& collider,
                  const PlateSides& sides, bool is_stopped, double time_s);

// Traces a burst's fragments through the armor, records the modules that they reach, and returns
// where each ended. They fly straight, and so fast that no ship moves meanwhile.
std::vector<Vec3> throw_fragments(const DamageSource& source, const Obstacles& obstacles,
                                  const Waypoint& burst, bool makes_holes);

}  // namespace broadside
