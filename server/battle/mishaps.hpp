#pragma once

#include <span>
#include <vector>

#include "server/battle/blow.hpp"
#include "server/battle/body.hpp"
#include "server/battle/state.hpp"

// Finding what a shell does besides its direct damage: holes, fires and fragments.
namespace broadside {

struct Culprit {
  const Shell& shell;
  const ShellModel& model;
  std::uint64_t seed;  // The match's.
};

// The hole or the fire that a hit on a plate leaves. `probe_m` is a short step along the shell's
// way.
void note_plate_mishaps(const Culprit& culprit, const Body& body, const PlateVerdict& verdict,
                        const Waypoint& hit, Vec3 probe_m, std::vector<Mishap>& mishaps);

// Traces a burst's fragments through the armor, notes the modules that they reach, and returns
// where each ended. They fly straight, and so fast that no ship moves meanwhile.
std::vector<Vec3> throw_fragments(const Culprit& culprit, std::span<const Body> bodies,
                                  const Waypoint& burst, std::vector<Mishap>& mishaps);

}  // namespace broadside
