#pragma once

#include "broadside/geometry.hpp"

namespace broadside {
namespace v1 {
class ShellFired;
}

// Returns a shell's world position this much match time after it was fired, if it has hit nothing.
// Before the first knot it is at the muzzle, and after the last it stays at that knot.
Vec3 arc_position_m(const v1::ShellFired& fired, double after_s);

}  // namespace broadside
