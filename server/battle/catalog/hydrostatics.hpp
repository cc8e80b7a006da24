#pragma once

#include <span>
#include <vector>

#include "ballistics/vec3.hpp"

// A hull and its compartments as upright columns, for volumes below a waterline. All of it is in
// the ship's frame.
namespace broadside {

struct ShipClass;

// The plane y = height_m + slope_x · x + slope_z · z.
struct Waterline {
  double height_m = 0;
  double slope_x = 0;
  double slope_z = 0;

  double y_at_m(double x_m, double z_m) const { return height_m + slope_x * x_m + slope_z * z_m; }
};

// The sea's surface, for a ship whose origin is at this height in the world.
Waterline waterline_of(double y_m, double pitch_rad, double roll_rad);

struct VolumeColumn {
  double x_m;
  double z_m;
  double area_m2;
  double bottom_m;
  double top_m;
};

// What lies below a waterline, and the plane area in it. Moments are about z = 0.
struct Immersion {
  double volume_m3 = 0;
  double moment_m4 = 0;
  double area_m2 = 0;
  double area_moment_m3 = 0;
  double area_inertia_m4 = 0;
};

class Space {
 public:
  void add(const VolumeColumn& column);

  double volume_m3() const { return volume_m3_; }
  Immersion below(const Waterline& waterline) const;

  // The surface of this much water in it, parallel to a waterline.
  Waterline level_of(double water_m3, Waterline parallel) const;

 private:
  std::vector<VolumeColumn> columns_;
  double volume_m3_ = 0;
};

struct Hydrostatics {
  explicit Hydrostatics(const ShipClass& ship_class);

  // The waterline at which the hull carries its own weight and this water, which has that moment.
  // It keeps the guess's slope across the ship. If the hull cannot carry it, the slope along the
  // ship grows with each call.
  Waterline equilibrium(double water_m3, double water_moment_m4, Waterline guess) const;

  // How much water it can take in and still float.
  double reserve_m3() const { return hull.volume_m3() - at_rest.volume_m3; }

  Space hull;                       // Without superstructure and turrets.
  std::vector<Space> compartments;  // One for each of the ship's. They do not overlap.
  Immersion at_rest;
  double length_m = 0;
};

}  // namespace broadside
