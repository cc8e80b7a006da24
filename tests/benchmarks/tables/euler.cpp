#include "tests/benchmarks/tables/euler.hpp"

#include <array>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/benchmarks/tables/euler.cpp"
#include <hwy/foreach_target.h>
// These headers must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadside::bench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, 8>;
using Row = std::array<double, 8>;

HWY_INLINE hn::Vec<Tag> all(double value) { return hn::Set(Tag(), value); }

HWY_INLINE hn::Vec<Tag> density(const Atmosphere& air, hn::Vec<Tag> height_m) {
  const auto cooling = all(1) - all(air.lapse_k_per_m / air.sea_temperature_k) * height_m;
  return all(air.sea_pressure_pa / air.gas_constant_j_per_kg_k / air.sea_temperature_k) *
         hn::Exp(Tag(), all(air.pressure_exponent - 1) * hn::Log(Tag(), cooling));
}

void fly_all(const FlightModel& model, std::span<const FlightState> launches, FlightPoint* ends) {
  const Atmosphere& air = model.air.atmosphere;
  for (std::size_t first = 0; first < launches.size(); first += hn::Lanes(Tag())) {
    const std::size_t count = std::min(hn::Lanes(Tag()), launches.size() - first);
    std::array<Row, 4> rows{};
    auto& [times_s, ranges_m, alongs_mps, ups_mps] = rows;
    for (std::size_t i = 0; i < count; ++i) {
      alongs_mps[i] = launches[first + i].velocity_mps.x;
      ups_mps[i] = launches[first + i].velocity_mps.y;
    }
    auto t = all(0);
    auto x = all(0);
    auto y = all(0);
    auto vx = hn::LoadU(Tag(), alongs_mps.data());
    auto vy = hn::LoadU(Tag(), ups_mps.data());
    while (!hn::AllFalse(Tag(), y >= all(0))) {
      const auto step_s = hn::IfThenElseZero(y >= all(0), all(euler_step_s));
      const auto braking =
          all(model.drag.area_per_mass_m2_per_kg) * density(air, y) * hn::Sqrt(vx * vx + vy * vy);
      t = t + step_s;
      x = hn::MulAdd(vx, step_s, x);
      y = hn::MulAdd(vy, step_s, y);
      vx = hn::NegMulAdd(braking * vx, step_s, vx);
      vy = hn::NegMulAdd(hn::MulAdd(braking, vy, all(air.gravity_mps2)), step_s, vy);
    }
    hn::StoreU(t, Tag(), times_s.data());
    hn::StoreU(x, Tag(), ranges_m.data());
    hn::StoreU(vx, Tag(), alongs_mps.data());
    hn::StoreU(vy, Tag(), ups_mps.data());
    for (std::size_t i = 0; i < count; ++i) {
      ends[first + i] = {times_s[i], {{ranges_m[i], 0, 0}, {alongs_mps[i], ups_mps[i], 0}}};
    }
  }
}

}  // namespace
}  // namespace broadside::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside::bench {

HWY_EXPORT(fly_all);

std::vector<FlightPoint> fly_by_euler(const FlightModel& model,
                                      std::span<const FlightState> launches) {
  std::vector<FlightPoint> ends(launches.size());
  HWY_DYNAMIC_DISPATCH(fly_all)(model, launches, ends.data());
  return ends;
}

}  // namespace broadside::bench
#endif
