#include "ballistics/random.hpp"

#include <cmath>

#include "ballistics/math.hpp"

namespace broadside {

Random::Random(std::uint64_t seed, Purpose purpose, std::initializer_list<std::uint64_t> ids)
    : state_(seed) {
  state_ = bits() ^ static_cast<std::uint64_t>(purpose);
  for (const std::uint64_t id : ids) state_ = bits() ^ id;
  state_ = bits();
}

// SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t Random::bits() {
  state_ += 0x9e3779b97f4a7c15;
  std::uint64_t mixed = state_;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

double Random::uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

// The Box-Muller transform.
double Random::normal() {
  const double radius = std::sqrt(-2 * math::log(1 - uniform()));
  return radius * math::cos(radians(360) * uniform());
}

}  // namespace broadside
