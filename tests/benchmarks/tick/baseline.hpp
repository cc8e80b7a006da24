#pragma once

#include <cmath>

#include "tests/benchmarks/tick/scene.hpp"

namespace broadside::bench {

// What both baselines share: an array of structs, one scalar Runge-Kutta step a tick with the air's
// density from std::pow, and one first-hit ray for each shell.
class Baseline : public Implementation {
 public:
  explicit Baseline(const Scene& scene)
      : air_(scene.settings().rules.atmosphere),
        drag_(ShellModel(scene.shell(), scene.settings().rules)
                  .flight()
                  .drag.area_per_mass_m2_per_kg),
        tick_s_(1 / scene.settings().tick_hz) {}

  void launch(std::uint32_t /*tick*/, std::span<const FlightState> shells) final {
    shells_.insert(shells_.end(), shells.begin(), shells.end());
  }

  std::size_t step(std::uint32_t /*tick*/, std::span<const ArmorCollider> colliders) final {
    place_ships(colliders);
    std::size_t hits = 0;
    for (std::size_t i = 0; i < shells_.size();) {
      const FlightState next = fly(shells_[i]);
      const bool hit = hits_a_ship(shells_[i].position_m, next.position_m);
      hits += hit ? 1 : 0;
      if (hit || next.position_m.y < 0) {
        shells_[i] = shells_.back();
        shells_.pop_back();
      } else {
        shells_[i++] = next;
      }
    }
    return hits;
  }

  std::size_t shells() const final { return shells_.size(); }

 private:
  virtual void place_ships(std::span<const ArmorCollider> colliders) = 0;
  virtual bool hits_a_ship(Vec3 from_m, Vec3 to_m) = 0;

  Vec3 acceleration(double height_m, Vec3 velocity_mps) const {
    const double temperature_k = air_.sea_temperature_k - air_.lapse_k_per_m * height_m;
    const double density =
        air_.sea_pressure_pa *
        std::pow(temperature_k / air_.sea_temperature_k, air_.pressure_exponent) /
        (air_.gas_constant_j_per_kg_k * temperature_k);
    return velocity_mps * (-drag_ * density * length(velocity_mps)) - Vec3{0, air_.gravity_mps2, 0};
  }

  FlightState fly(const FlightState& shell) const {
    const auto& [p, v1] = shell;
    const Vec3 a1 = acceleration(p.y, v1);
    const Vec3 v2 = v1 + a1 * (tick_s_ / 2);
    const Vec3 a2 = acceleration(p.y + v1.y * (tick_s_ / 2), v2);
    const Vec3 v3 = v1 + a2 * (tick_s_ / 2);
    const Vec3 a3 = acceleration(p.y + v2.y * (tick_s_ / 2), v3);
    const Vec3 v4 = v1 + a3 * tick_s_;
    const Vec3 a4 = acceleration(p.y + v3.y * tick_s_, v4);
    return {p + (v1 + (v2 + v3) * 2 + v4) * (tick_s_ / 6),
            v1 + (a1 + (a2 + a3) * 2 + a4) * (tick_s_ / 6)};
  }

  Atmosphere air_;
  double drag_;
  double tick_s_;
  std::vector<FlightState> shells_;
};

inline std::array<float, 3> floats(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

}  // namespace broadside::bench
