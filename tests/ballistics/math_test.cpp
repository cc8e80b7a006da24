#include "ballistics/math.hpp"

#include <bit>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <sleef.h>

#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value); }

// SLEEF reduces large angles another way, which must not affect the other lanes.
RC_GTEST_PROP(Math, VectorsGiveTheBitsOfThePortableFunctions, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const auto any_number = [&] {
    return random.uniform(-1, 1) * std::pow(10, random.uniform(-9, 17));
  };
  std::vector<double> ys(1 + random.bits() % 40);
  std::vector<double> xs(ys.size());
  std::ranges::generate(ys, any_number);
  std::ranges::generate(xs, [&] { return random.uniform() < 0.1 ? 0 : any_number(); });
  std::vector<math::SinCos> turns(ys.size());
  std::vector<double> angles_rad(ys.size());
  math::sin_cos(ys, turns);
  math::atan2(ys, xs, angles_rad);
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const auto [sin, cos] = Sleef_cinz_sincosd1_u10purec(ys[i]);
    RC_ASSERT(bits_of(turns[i].sin) == bits_of(sin));
    RC_ASSERT(bits_of(turns[i].cos) == bits_of(cos));
    RC_ASSERT(bits_of(angles_rad[i]) == bits_of(Sleef_cinz_atan2d1_u10purec(ys[i], xs[i])));
  }
}

}  // namespace
}  // namespace broadside::test
