#pragma once

#include <span>
#include <vector>

#include "server/battle/damage/damage.hpp"
#include "server/battle/damage/pending_damage.hpp"
#include "server/battle/shells/armor_collider.hpp"
#include "server/battle/shells/substep.hpp"

namespace broadside {

// What surrounds a shell during one slice, and where what it does is written down.
struct Scene {
  const MatchSettings& settings;
  std::uint32_t tick;
  const Slice& slice;
  std::span<const Body> bodies;
  std::vector<Event>& events;
  std::vector<Blow>& blows;
  std::vector<Mishap>& mishaps;
  const Map* map = nullptr;
};

enum class Fate { flies_on, ended };

// Takes one shell through one slice: plate after plate, into the sea and out of it, to its burst.
// This defines what a shell does; HitFinder only spares it the slices in which it does nothing.
Fate pass_through_slice(Shell& shell, const ShellModel& model, const Scene& scene);

}  // namespace broadside
