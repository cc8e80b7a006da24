#pragma once

#include <cstdint>
#include <initializer_list>

namespace broadside {

// What random numbers are drawn for. Every battle's outcome depends on these values, so never
// renumber them.
enum class Purpose : std::uint64_t {
  dispersion = 1,
  ricochet = 2,
  bot = 3,
  fragments = 4,
  fire = 5,
  detonation = 6,
  dud = 7,
  torpedo_id = 8,
};

// A stream of random numbers that is a pure function of its seed, purpose and ids. Each shell has
// its own streams, so an extra shot never changes another.
class Random {
 public:
  Random(std::uint64_t seed, Purpose purpose, std::initializer_list<std::uint64_t> ids);

  std::uint64_t bits();
  double uniform();  // In [0, 1).
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double normal();  // With mean 0 and deviation 1.

 private:
  std::uint64_t state_;
};

}  // namespace broadside
