#pragma once

#include "broadside/geometry.hpp"

namespace broadside {
namespace v1 {
class ShellFired;
}

// Where a shell is in the world, this much match time after it was fired, if it has met nothing.
// Before the first knot it is at the muzzle, and after the last it stays where that is.
Vec3 arc_position_m(const v1::ShellFired& fired, double after_s);

}  // namespace broadside
