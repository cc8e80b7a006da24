#include "server/analysis/shot/torpedo_shot.hpp"

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "broadside/input_error.hpp"
#include "server/battle/battle.hpp"

namespace broadside {

TorpedoShot shoot_torpedo(const Engagement& engagement, double range_m, double angle_deg) {
  const ShellType& type = engagement.catalog->shell_types[engagement.shell_type];
  if (range_m > type.torpedo.range_m) {
    throw InputError(fmt::format("{} runs {} m, and cannot reach {} m; give a shorter range",
                                 type.name, type.torpedo.range_m, range_m));
  }
  Battle battle(engagement.settings, engagement.catalog);
  std::vector<Command> commands{
      engagement.target(angle_deg),
      LaunchTorpedo{engagement.shell_type, no_ship, Engagement::muzzle_m(range_m), radians(90)}};
  TorpedoShot shot;
  do {
    for (const Event& event : battle.step(commands).events) {
      if (const auto* ended = std::get_if<TorpedoEnded>(&event.what)) {
        shot.run_s = event.time_s;
        shot.ended = *ended;
      } else if (const auto* changed = std::get_if<CompartmentChanged>(&event.what)) {
        shot.changes.push_back(*changed);
      } else if (const auto* damage = std::get_if<DamageDealt>(&event.what)) {
        if (damage->cause == DamageCause::torpedo) shot.damage = *damage;
        if (damage->cause == DamageCause::detonation) shot.detonation_damage += damage->amount;
      }
    }
    commands.clear();
  } while (!battle.state().torpedoes.empty());
  return shot;
}

}  // namespace broadside
