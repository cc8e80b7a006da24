#include "server/wire/modifiers.hpp"

namespace broadside {

void write(const Modifiers& modifiers, v1::Modifiers* out) {
  if (modifiers.speed_scale != 1) out->set_speed_scale(modifiers.speed_scale);
  if (modifiers.reload_scale != 1) out->set_reload_scale(modifiers.reload_scale);
  if (modifiers.range_scale != 1) out->set_range_scale(modifiers.range_scale);
  if (modifiers.dispersion_scale != 1) out->set_dispersion_scale(modifiers.dispersion_scale);
  if (modifiers.damage_scale != 1) out->set_damage_scale(modifiers.damage_scale);
  if (modifiers.detection_scale != 1) out->set_detection_scale(modifiers.detection_scale);
  out->set_heal_share_per_s(modifiers.heal_share_per_s);
  out->set_ship_sight_m(modifiers.ship_sight_m);
  out->set_torpedo_sight_m(modifiers.torpedo_sight_m);
  out->set_smoke_radius_m(modifiers.smoke_radius_m);
  out->set_smoke_life_s(modifiers.smoke_life_s);
}

Modifiers from_wire(const v1::Modifiers& modifiers) {
  return {.speed_scale = modifiers.has_speed_scale() ? modifiers.speed_scale() : 1,
          .reload_scale = modifiers.has_reload_scale() ? modifiers.reload_scale() : 1,
          .range_scale = modifiers.has_range_scale() ? modifiers.range_scale() : 1,
          .dispersion_scale = modifiers.has_dispersion_scale() ? modifiers.dispersion_scale() : 1,
          .damage_scale = modifiers.has_damage_scale() ? modifiers.damage_scale() : 1,
          .detection_scale = modifiers.has_detection_scale() ? modifiers.detection_scale() : 1,
          .heal_share_per_s = modifiers.heal_share_per_s(),
          .ship_sight_m = modifiers.ship_sight_m(),
          .torpedo_sight_m = modifiers.torpedo_sight_m(),
          .smoke_radius_m = modifiers.smoke_radius_m(),
          .smoke_life_s = modifiers.smoke_life_s()};
}

}  // namespace broadside
