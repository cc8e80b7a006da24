#pragma once

#include <span>
#include <vector>

#include "server/battle/damage/damage.hpp"
#include "server/battle/damage/pending_damage.hpp"
#include "server/battle/shells/armor_collider.hpp"
#include "server/battle/shells/substep.hpp"

namespace broadside {

// What surrounds a shell during one slice, and where what it does is written down.
struct SubstepContext {
  const BattleSettings& settings;
  std::uint32_t tick;
  const Substep& substep;
  std::span<const ArmorCollider> colliders;
  std::vector<Event>& events;
  std::vector<PendingDamage>& pending_damage;
  std::vector<PendingEffect>& pending_effects;
  const Map* map = nullptr;
};

enum class StepResult { in_flight, ended };

// Takes one shell through one slice: plate after plate, into the sea and out of it, to its burst.
// This defines what a shell does; HitFinder only spares it the slices in which it does nothing.
StepResult step_shell(Shell& shell, const ShellModel& model, const SubstepContext& context);

}  // namespace broadside
