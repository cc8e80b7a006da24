#pragma once

#include <memory>
#include <vector>

#include "tests/benchmarks/tick/scene.hpp"

namespace broadside::bench {

struct Plan {
  const char* name;
  double flight_s;
  double drop_m;
  std::uint32_t warm_up_ticks;
  std::uint32_t timed_ticks;
};

inline constexpr Plan battle_plan{"battle", 4, 0, 150, 120};
inline constexpr Plan melee_plan{"melee", 0.02, 10, 5, 20};

// A scene that fills with shells at an even rate, and is then kept full. Every implementation gets
// the same shells.
class Trial {
 public:
  struct Result {
    double ns_each = 0;       // Time per shell per tick.
    double tested_share = 0;  // The share of segments that reached a ship's BVH.
    std::size_t hits = 0;
  };

  Trial(std::shared_ptr<const Catalog> catalog, const Rules& rules, const Plan& plan,
        std::size_t shells = 100'000);

  Result run(std::unique_ptr<Implementation> (*make)(const Scene&)) const;

 private:
  Plan plan_;
  Scene scene_;
  std::vector<std::size_t> launches_;  // The number of launches in each tick.
};

}  // namespace broadside::bench
