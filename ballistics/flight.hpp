#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "ballistics/air.hpp"
#include "ballistics/shell_type.hpp"
#include "ballistics/vec3.hpp"

// Flight through the air, by the classical Runge-Kutta method. All times are shell time.
namespace broadside {

struct FlightState {
  Vec3 position_m;
  Vec3 velocity_mps;
};

// A plane that holds the Z direction, at which a flight ends. By default it is the sea.
struct Floor {
  double y_m = 0;  // Where it meets the Y axis.
  double up_x = 0;
  double up_y = 1;

  Vec3 point_m() const { return {0, y_m, 0}; }
  Vec3 up() const { return {up_x, up_y, 0}; }
};

// The drag of one shell type. Its deceleration is area_per_mass · table(Mach) · density · speed².
struct Drag {
  double area_per_mass_m2_per_kg = 0;
  DragTable table = DragTable::none;
};

Drag drag_of(const ShellType& type, const ShellFigures& figures);

// Shells with more drag than this, three times a rifle bullet's, are refused: they slow down too
// fast for a step to follow.
inline constexpr double area_per_mass_max_m2_per_kg = 0.0025;

// A whole flight is accurate to millimeters if no step exceeds this duration, and none costs a
// shell more than about this share of its speed.
inline constexpr double step_longest_s = 0.5;
inline constexpr double step_loss_max = 0.025;

inline double step_max_s(const Drag& drag, double speed_mps) {
  const double braking_per_s = drag.area_per_mass_m2_per_kg * speed_mps;
  return braking_per_s <= step_loss_max / step_longest_s ? step_longest_s
                                                         : step_loss_max / braking_per_s;
}

// Advances one shell by one step. The result is bit-identical to FlightBatch's.
FlightState fly(const Air& air, const Drag& drag, const FlightState& from, double step_s);

// Many shells as a structure of arrays, stepped together with the widest vectors that the CPU has.
class FlightBatch {
 public:
  // Allocates `count` shells, each of which must then be set.
  void resize(std::size_t count);

  void set(std::size_t index, const Drag& drag, const FlightState& state, double step_s) {
    Block& block = blocks_[index / Block::lanes];
    const std::size_t lane = index % Block::lanes;
    block.x[lane] = state.position_m.x;
    block.y[lane] = state.position_m.y;
    block.z[lane] = state.position_m.z;
    block.vx[lane] = state.velocity_mps.x;
    block.vy[lane] = state.velocity_mps.y;
    block.vz[lane] = state.velocity_mps.z;
    block.area_per_mass[lane] = drag.area_per_mass_m2_per_kg;
    block.table[lane] = static_cast<int>(drag.table);
    block.step_s[lane] = step_s;
  }

  // Advances every shell by its own step.
  void fly(const Air& air);

  void set_floor(std::size_t index, const Floor& floor) {
    Block& block = blocks_[index / Block::lanes];
    const std::size_t lane = index % Block::lanes;
    block.floor_y[lane] = floor.y_m;
    block.up_x[lane] = floor.up_x;
    block.up_y[lane] = floor.up_y;
  }

  // Advances every shell by maximal steps, until the next would end under the floor that is set for
  // it, or at `lifetime_s`. That last step is not taken, but is stored as the shell's step.
  void fly_until_last_step(const Air& air, double lifetime_s);
  double age_s(std::size_t index) const {
    return blocks_[index / Block::lanes].age_s[index % Block::lanes];
  }
  double step_s(std::size_t index) const {
    return blocks_[index / Block::lanes].step_s[index % Block::lanes];
  }

  FlightState operator[](std::size_t index) const {
    const Block& block = blocks_[index / Block::lanes];
    const std::size_t lane = index % Block::lanes;
    return {{block.x[lane], block.y[lane], block.z[lane]},
            {block.vx[lane], block.vy[lane], block.vz[lane]}};
  }

  // Holds as many shells as two of the widest vectors.
  struct alignas(64) Block {
    static constexpr std::size_t lanes = 16;
    using Row = std::array<double, lanes>;
    Row x, y, z, vx, vy, vz, area_per_mass, table, step_s, age_s, floor_y, up_x, up_y;
  };

 private:
  std::vector<Block> blocks_;
};

}  // namespace broadside
