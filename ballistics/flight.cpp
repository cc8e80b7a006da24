#include "ballistics/flight.hpp"

#include <algorithm>
#include <numbers>
#include <span>

#include "ballistics/drag_tables.hpp"

// Highway includes this file once for each instruction set. Every one of them does the same IEEE
// operations in the same order in each lane, with none fused or approximate, so all give one
// result.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ballistics/flight.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// As many shells as `Tag` has lanes.
template <class Tag>
struct Shells {
  using Number = hn::Vec<Tag>;

  struct Vector {
    Number x, y, z;
  };

  const Air& air;
  Number area_per_mass;
  Number table;

  static HWY_INLINE Number all(double value) { return hn::Set(Tag(), value); }

  static HWY_INLINE Vector add_scaled(const Vector& a, const Vector& b, Number k) {
    return {a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
  }

  // Estrin's scheme, whose chain of dependent operations is half as long as Horner's.
  static HWY_INLINE Number density_in(const Air::Layer& layer, Number height_m) {
    const auto& c = layer.coefficients;
    const Number h = height_m - all(layer.middle_m);
    const Number h2 = h * h;
    const Number high = (all(c[0]) * h + all(c[1])) * h2 + (all(c[2]) * h + all(c[3]));
    const Number low = (all(c[4]) * h + all(c[5])) * h2 + (all(c[6]) * h + all(c[7]));
    return high * (h2 * h2) + low;
  }

  HWY_INLINE Number density(Number height_m) const {
    const auto is_low = height_m < all(air.boundary_m);
    const Number low = density_in(air.lower, height_m);
    if (hn::AllTrue(Tag(), is_low)) return low;
    const Number capped_m = hn::Min(height_m, all(Air::ceiling_m));
    const Number root = all(1) + all(air.thinning_per_m) * (height_m - capped_m);
    const Number high = density_in(air.upper, capped_m) / ((root * root) * (root * root));
    return hn::IfThenElse(is_low, low, high);
  }

  HWY_INLINE Number table_coefficient(Number height_m, Number speed_mps) const {
    const Atmosphere& atmosphere = air.atmosphere;
    const Number cooled_m =
        hn::Min(height_m, all(std::min(atmosphere.tropopause_m, Air::ceiling_m)));
    const Number temperature_k =
        all(atmosphere.sea_temperature_k) - all(atmosphere.lapse_k_per_m) * cooled_m;
    const Number mach =
        speed_mps / (all(atmosphere.sound_mps_per_root_k) * hn::Sqrt(temperature_k));
    const Number place = hn::Min(mach, all(DragSamples::mach_max)) * all(DragSamples::per_mach);
    const Number row = hn::Floor(place);
    const auto index =
        hn::ConvertTo(hn::RebindToSigned<Tag>(), row + table * all(DragSamples::per_table));
    const Number low = hn::GatherIndex(Tag(), drag_samples.coefficients.data(), index);
    const Number high = hn::GatherIndex(Tag(), drag_samples.coefficients.data() + 1, index);
    return low + (high - low) * (place - row);
  }

  HWY_INLINE Vector acceleration(Number y, const Vector& v) const {
    const Number height_m = hn::Max(y, all(Air::floor_m));
    const Number speed_mps = hn::Sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    Number braking = hn::Neg(area_per_mass) * density(height_m) * speed_mps;
    // A shell with no table looks up exactly 1, so its neighbors in a vector make no difference.
    if (!hn::AllTrue(Tag(), table == all(0))) {
      braking = braking * table_coefficient(height_m, speed_mps);
    }
    return {braking * v.x, braking * v.y - all(air.atmosphere.gravity_mps2), braking * v.z};
  }

  HWY_INLINE void step(Vector& position, Vector& v1, Number step_s) const {
    const Number half_s = step_s * all(0.5);
    const Vector a1 = acceleration(position.y, v1);
    const Vector v2 = add_scaled(v1, a1, half_s);
    const Vector a2 = acceleration(position.y + v1.y * half_s, v2);
    const Vector v3 = add_scaled(v1, a2, half_s);
    const Vector a3 = acceleration(position.y + v2.y * half_s, v3);
    const Vector v4 = add_scaled(v1, a3, step_s);
    const Vector a4 = acceleration(position.y + v3.y * step_s, v4);
    const Number sixth_s = step_s * all(1.0 / 6);
    position = add_scaled(position, weigh(v1, v2, v3, v4), sixth_s);
    v1 = add_scaled(v1, weigh(a1, a2, a3, a4), sixth_s);
  }

  static HWY_INLINE Vector weigh(const Vector& a, const Vector& b, const Vector& c,
                                 const Vector& d) {
    return add_scaled({a.x + d.x, a.y + d.y, a.z + d.z}, {b.x + c.x, b.y + c.y, b.z + c.z}, all(2));
  }
};

void fly_blocks(const Air& air, std::span<FlightBatch::Block> blocks) {
  using Tag = hn::CappedTag<double, FlightBatch::Block::lanes>;
  const Tag tag;
  for (FlightBatch::Block& block : blocks) {
    for (std::size_t i = 0; i < FlightBatch::Block::lanes; i += hn::Lanes(tag)) {
      const Shells<Tag> shells{air, hn::Load(tag, &block.area_per_mass[i]),
                               hn::Load(tag, &block.table[i])};
      Shells<Tag>::Vector position{hn::Load(tag, &block.x[i]), hn::Load(tag, &block.y[i]),
                                   hn::Load(tag, &block.z[i])};
      Shells<Tag>::Vector velocity{hn::Load(tag, &block.vx[i]), hn::Load(tag, &block.vy[i]),
                                   hn::Load(tag, &block.vz[i])};
      shells.step(position, velocity, hn::Load(tag, &block.step_s[i]));
      hn::Store(position.x, tag, &block.x[i]);
      hn::Store(position.y, tag, &block.y[i]);
      hn::Store(position.z, tag, &block.z[i]);
      hn::Store(velocity.x, tag, &block.vx[i]);
      hn::Store(velocity.y, tag, &block.vy[i]);
      hn::Store(velocity.z, tag, &block.vz[i]);
    }
  }
}

FlightState fly_one(const Air& air, const Drag& drag, const FlightState& from, double step_s) {
  using One = Shells<hn::CappedTag<double, 1>>;
  const One shell{air, One::all(drag.area_per_mass_m2_per_kg),
                  One::all(static_cast<int>(drag.table))};
  const auto& [p, v] = from;
  One::Vector position{One::all(p.x), One::all(p.y), One::all(p.z)};
  One::Vector velocity{One::all(v.x), One::all(v.y), One::all(v.z)};
  shell.step(position, velocity, One::all(step_s));
  return {{hn::GetLane(position.x), hn::GetLane(position.y), hn::GetLane(position.z)},
          {hn::GetLane(velocity.x), hn::GetLane(velocity.y), hn::GetLane(velocity.z)}};
}

}  // namespace
}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside {

HWY_EXPORT(fly_blocks);
HWY_EXPORT(fly_one);

Drag drag_of(const ShellType& type, const ShellFigures& figures) {
  const double caliber_m = type.caliber_mm / 1000;
  return {std::numbers::pi / 8 * figures.drag_factor * caliber_m * caliber_m / type.mass_kg,
          figures.drag_table};
}

FlightState fly(const Air& air, const Drag& drag, const FlightState& from, double step_s) {
  return HWY_DYNAMIC_DISPATCH(fly_one)(air, drag, from, step_s);
}

void FlightBatch::resize(std::size_t count) {
  blocks_.resize((count + Block::lanes - 1) / Block::lanes);
  if (!blocks_.empty()) blocks_.back() = {};  // Its spare lanes are flown too.
}

void FlightBatch::fly(const Air& air) { HWY_DYNAMIC_DISPATCH(fly_blocks)(air, blocks_); }

}  // namespace broadside
#endif
