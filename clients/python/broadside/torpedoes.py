"""A torpedo's straight run, and where to aim one."""

from dataclasses import dataclass
from math import sqrt

from . import v1


@dataclass(frozen=True)
class Torpedo:
    """A running torpedo, with the match time of its `torpedo_seen`."""

    seen: v1.TorpedoSeen
    seen_s: float

    def position_m(self, time_s: float) -> v1.Vec3:
        from_m, mps, after_s = self.seen.from_m, self.seen.velocity_mps, time_s - self.seen_s
        return v1.Vec3(x=from_m.x + mps.x * after_s, y=from_m.y, z=from_m.z + mps.z * after_s)


def intercept_point_m(
    from_m: v1.Vec3, speed_mps: float, target_m: v1.Vec3, target_mps: v1.Vec3
) -> v1.Vec3 | None:
    """Where a torpedo first meets a target that holds its course, or None if it never can."""
    x_m, z_m = target_m.x - from_m.x, target_m.z - from_m.z
    range_m2 = x_m**2 + z_m**2
    opening = x_m * target_mps.x + z_m * target_mps.z
    discriminant = opening**2 + range_m2 * (speed_mps**2 - target_mps.x**2 - target_mps.z**2)
    if discriminant < 0 or sqrt(discriminant) <= opening:
        return None
    run_s = range_m2 / (sqrt(discriminant) - opening)
    return v1.Vec3(x=target_m.x + target_mps.x * run_s, z=target_m.z + target_mps.z * run_s)
