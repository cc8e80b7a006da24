#pragma once

namespace broadside {

// What an effect does to a ship while it lasts. The defaults change nothing. Of several effects,
// the scales multiply, the healing adds up, and the largest of each other value counts.
struct Modifiers {
  double speed_scale = 1;       // From 0 to 10.
  double reload_scale = 1;      // From 0.01 to 100.
  double range_scale = 1;       // Of its guns. From 0 to 10.
  double dispersion_scale = 1;  // From 0 to 10.
  double damage_scale = 1;      // Of the shells and torpedoes that it fires. From 0 to 100.
  double detection_scale = 1;   // Of the distance from which it is seen. From 0 to 10.
  double heal_share_per_s = 0;  // Of its full hit points. Up to 1.
  double ship_sight_m = 0;      // It sees every ship this near, through smoke and land.
  double torpedo_sight_m = 0;   // It sees every torpedo this near, through land.
  double smoke_radius_m = 0;    // It lays puffs of smoke of this radius. Up to 5,000.
  double smoke_life_s = 0;      // Each puff lasts this long. Up to 3,600.

  bool operator==(const Modifiers&) const = default;
};

}  // namespace broadside
