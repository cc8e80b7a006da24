#include "ballistics/flight.hpp"

#include <algorithm>
#include <numbers>
#include <span>

#include "ballistics/drag_tables.hpp"

// Highway includes this file once for each instruction set. Each does the same IEEE operations in
// the same order in every lane, with none fused or approximate, so the results are identical.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ballistics/flight.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Holds one shell in each lane of `Tag`. With `IsFlat`, no shell moves along Z, so skipping that
// axis leaves the result unchanged.
template <class Tag, bool IsFlat = false>
struct Shells {
  using Number = hn::Vec<Tag>;

  struct Vector {
    Number x, y, z;
  };

  const Air& air;
  Number area_per_mass;
  Number table;
  Number step_s;
  Vector position;
  std::array<Vector, 4> velocities;  // One for each stage; the first is at the step's start.
  std::array<Vector, 4> accelerations;

  static HWY_INLINE Number all(double value) { return hn::Set(Tag(), value); }

  static HWY_INLINE Vector add_scaled(const Vector& a, const Vector& b, Number k) {
    return {a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
  }

  static HWY_INLINE Number speed_of(const Vector& v) {
    const Number flat = v.x * v.x + v.y * v.y;
    return hn::Sqrt(IsFlat ? flat : flat + v.z * v.z);
  }

  // Uses Estrin's scheme, whose chain of dependent operations is half as long as Horner's.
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
    const Number speed_mps = speed_of(v);
    Number braking = hn::Neg(area_per_mass) * density(height_m) * speed_mps;
    // A shell with no table looks up exactly 1, so the other lanes do not affect its result.
    if (!hn::AllTrue(Tag(), table == all(0))) {
      braking = braking * table_coefficient(height_m, speed_mps);
    }
    return {braking * v.x, braking * v.y - all(air.atmosphere.gravity_mps2), braking * v.z};
  }

  template <std::size_t stage>
  HWY_INLINE void take_stage() {
    Number y = position.y;
    if constexpr (stage > 0) {
      const Number lead_s = stage == 3 ? step_s : step_s * all(0.5);
      velocities[stage] = add_scaled(velocities[0], accelerations[stage - 1], lead_s);
      y = y + velocities[stage - 1].y * lead_s;
    }
    accelerations[stage] = acceleration(y, velocities[stage]);
  }

  HWY_INLINE void end_step() {
    const Number sixth_s = step_s * all(1.0 / 6);
    position = add_scaled(position, weigh(velocities), sixth_s);
    velocities[0] = add_scaled(velocities[0], weigh(accelerations), sixth_s);
  }

  static HWY_INLINE Vector weigh(const std::array<Vector, 4>& stages) {
    const auto& [a, b, c, d] = stages;
    return add_scaled({a.x + d.x, a.y + d.y, a.z + d.z}, {b.x + c.x, b.y + c.y, b.z + c.z}, all(2));
  }
};

// Each stage depends on the one before, so several vectors are interleaved to keep the CPU busy.
template <class... Vectors>
HWY_INLINE void step(Vectors&... shells) {
  (shells.template take_stage<0>(), ...);
  (shells.template take_stage<1>(), ...);
  (shells.template take_stage<2>(), ...);
  (shells.template take_stage<3>(), ...);
  (shells.end_step(), ...);
}

using Block = FlightBatch::Block;
using Wide = hn::CappedTag<double, Block::lanes / 2>;

// One vector of shells, copied from a block on construction.
template <bool IsFlat>
struct LoadedShells : Shells<Wide, IsFlat> {
  using Base = Shells<Wide, IsFlat>;
  using Base::all, Base::area_per_mass, Base::position, Base::speed_of, Base::step_s,
      Base::velocities;
  using Number = hn::Vec<Wide>;

  HWY_INLINE LoadedShells(const Air& in, Block& of, std::size_t first)
      : Base{in,
             hn::Load(Wide(), &of.area_per_mass[first]),
             hn::Load(Wide(), &of.table[first]),
             hn::Load(Wide(), &of.step_s[first]),
             {hn::Load(Wide(), &of.x[first]), hn::Load(Wide(), &of.y[first]),
              hn::Load(Wide(), &of.z[first])}},
        block(of),
        lane(first) {
    velocities[0] = {hn::Load(Wide(), &of.vx[first]), hn::Load(Wide(), &of.vy[first]),
                     hn::Load(Wide(), &of.vz[first])};
  }

  // Writes the chosen lanes back to the block.
  HWY_INLINE void store(hn::Mask<Wide> chosen) const {
    const auto put = [&](Number value, Block::Row& row) HWY_ATTR {
      hn::Store(hn::IfThenElse(chosen, value, hn::Load(Wide(), &row[lane])), Wide(), &row[lane]);
    };
    put(position.x, block.x);
    put(position.y, block.y);
    put(velocities[0].x, block.vx);
    put(velocities[0].y, block.vy);
    if (IsFlat) return;
    put(position.z, block.z);
    put(velocities[0].z, block.vz);
  }

  // Chooses the same step as step_max_s, but limited to the shell's remaining lifetime.
  HWY_INLINE void choose_step(double lifetime_s) {
    const Number braking_per_s = area_per_mass * speed_of(velocities[0]);
    const auto is_gentle = braking_per_s <= all(step_loss_max / step_longest_s);
    step_s = all(step_longest_s);
    if (!hn::AllTrue(Wide(), is_gentle)) {
      step_s = hn::IfThenElse(is_gentle, step_s, all(step_loss_max) / braking_per_s);
    }
    step_s = hn::Min(step_s, all(lifetime_s) - hn::Load(Wide(), &block.age_s[lane]));
    hn::Store(step_s, Wide(), &block.step_s[lane]);
  }

  // Stores the step for the shells whose flight it did not end. Returns whether there are any.
  HWY_INLINE bool keep_step_unless_last(double lifetime_s) const {
    const Number age_s = hn::Load(Wide(), &block.age_s[lane]);
    const Number height_m =
        position.x * hn::Load(Wide(), &block.up_x[lane]) +
        (position.y - hn::Load(Wide(), &block.floor_y[lane])) * hn::Load(Wide(), &block.up_y[lane]);
    const auto goes_on = hn::And(height_m >= all(0), step_s < all(lifetime_s) - age_s);
    store(goes_on);
    hn::Store(hn::IfThenElse(goes_on, age_s + step_s, age_s), Wide(), &block.age_s[lane]);
    return !hn::AllFalse(Wide(), goes_on);
  }

  Block& block;
  std::size_t lane;
};

void fly_blocks(const Air& air, std::span<Block> blocks) {
  const auto every = hn::FirstN(Wide(), Block::lanes);
  for (Block& block : blocks) {
    for (std::size_t lane = 0; lane < Block::lanes / 2; lane += hn::Lanes(Wide())) {
      LoadedShells<false> low(air, block, lane);
      LoadedShells<false> high(air, block, lane + Block::lanes / 2);
      step(low, high);
      low.store(every);
      high.store(every);
    }
  }
}

template <bool IsFlat>
void fly_block_to_last_step(const Air& air, Block& block, double lifetime_s) {
  block.age_s = {};
  for (std::size_t lane = 0; lane < Block::lanes / 2; lane += hn::Lanes(Wide())) {
    for (bool goes_on = true; goes_on;) {
      LoadedShells<IsFlat> low(air, block, lane);
      LoadedShells<IsFlat> high(air, block, lane + Block::lanes / 2);
      low.choose_step(lifetime_s);
      high.choose_step(lifetime_s);
      step(low, high);
      goes_on = low.keep_step_unless_last(lifetime_s);
      goes_on |= high.keep_step_unless_last(lifetime_s);
    }
  }
}

void fly_blocks_to_last_step(const Air& air, std::span<Block> blocks, double lifetime_s) {
  for (Block& block : blocks) {
    (block.vz == Block::Row{} ? fly_block_to_last_step<true>
                              : fly_block_to_last_step<false>)(air, block, lifetime_s);
  }
}

FlightState fly_one(const Air& air, const Drag& drag, const FlightState& from, double step_s) {
  using One = Shells<hn::CappedTag<double, 1>>;
  const auto& [p, v] = from;
  One shell{air,
            One::all(drag.area_per_mass_m2_per_kg),
            One::all(static_cast<int>(drag.table)),
            One::all(step_s),
            {One::all(p.x), One::all(p.y), One::all(p.z)}};
  shell.velocities[0] = {One::all(v.x), One::all(v.y), One::all(v.z)};
  step(shell);
  const One::Vector& position = shell.position;
  const One::Vector& velocity = shell.velocities[0];
  return {{hn::GetLane(position.x), hn::GetLane(position.y), hn::GetLane(position.z)},
          {hn::GetLane(velocity.x), hn::GetLane(velocity.y), hn::GetLane(velocity.z)}};
}

}  // namespace
}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside {

HWY_EXPORT(fly_blocks);
HWY_EXPORT(fly_blocks_to_last_step);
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
  if (count % Block::lanes == 0) return;
  // The unused lanes are integrated too. They lie under their floor, and so never prolong a flight.
  blocks_.back() = {};
  blocks_.back().floor_y.fill(1e3);
  blocks_.back().up_y.fill(1);
}

void FlightBatch::fly(const Air& air) { HWY_DYNAMIC_DISPATCH(fly_blocks)(air, blocks_); }

void FlightBatch::fly_until_last_step(const Air& air, double lifetime_s) {
  HWY_DYNAMIC_DISPATCH(fly_blocks_to_last_step)(air, blocks_, lifetime_s);
}

}  // namespace broadside
#endif
