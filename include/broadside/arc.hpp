#pragma once

#include "broadside/geometry.hpp"

namespace broadside {
namespace v1 {
class ShellFired;
class WaterEntered;
}  // namespace v1

// Returns a shell's world position this much match time after it was fired, if it has hit nothing.
// Before the first knot it is at the muzzle, and after the last it stays at that knot.
Vec3 arc_position_m(const v1::ShellFired& fired, double after_s);

// Estimates a shell's world position this much match time after it skipped off the sea. The time
// scale, the drag and gravity are read from its knots.
Vec3 skip_position_m(const v1::ShellFired& fired, const v1::WaterEntered& skip, double after_s);

}  // namespace broadside
