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

// A scene whose sky fills evenly, and is then kept full. All contenders get the very same shells.
class Trial {
 public:
  struct Result {
    double ns_each = 0;       // Of a shell-tick.
    double tested_share = 0;  // Of the segments: those that reached a ship's BVH.
    std::size_t hits = 0;
  };

  Trial(std::shared_ptr<const Catalog> catalog, const Plan& plan, std::size_t shells = 100'000);

  Result run(std::unique_ptr<Implementation> (*make)(const Scene&)) const;

 private:
  Plan plan_;
  Scene scene_;
  std::vector<std::size_t> launches_;  // How many, in each tick.
};

}  // namespace broadside::bench
