"""A shell's flight, drawn from the knots in its `shell_fired`."""

from bisect import bisect_left
from math import hypot

from . import v1


def arc_position_m(fired: v1.ShellFired, after_s: float) -> v1.Vec3:
    """Where a shell is, this much match time after it was fired, if it has met nothing.

    Before the first knot it is at the muzzle, and after the last it stays where that is.
    """
    muzzle_m, knots = fired.from_m, fired.knots
    if len(knots) < 2:
        return v1.Vec3(x=muzzle_m.x, y=muzzle_m.y, z=muzzle_m.z)

    index = bisect_left(knots, after_s, 1, len(knots) - 1, key=lambda knot: knot.after_s)
    a, b = knots[index - 1], knots[index]
    span_s = b.after_s - a.after_s
    u = min(max((after_s - a.after_s) / span_s, 0), 1) if span_s > 0 else 0

    def hermite(a_m: float, a_mps: float, b_m: float, b_mps: float) -> float:
        bend_m = span_s * u * (1 - u) * (a_mps * (1 - u) - b_mps * u)
        return a_m + (b_m - a_m) * u * u * (3 - 2 * u) + bend_m

    return v1.Vec3(
        x=muzzle_m.x + hermite(a.x_m, a.vx_mps, b.x_m, b.vx_mps),
        y=muzzle_m.y + hermite(a.y_m, a.vy_mps, b.y_m, b.vy_mps),
        z=muzzle_m.z + hermite(a.z_m, a.vz_mps, b.z_m, b.vz_mps),
    )


def skip_position_m(fired: v1.ShellFired, skip: v1.WaterEntered, after_s: float) -> v1.Vec3:
    """Estimates where a shell is, this much match time after it skipped off the sea.

    The time scale, the drag and gravity are read from its knots.
    """
    point_m, skip_mps, knots = skip.point_m, skip.skip_velocity_mps, fired.knots
    unmoved_m = v1.Vec3(x=point_m.x, y=point_m.y, z=point_m.z)
    if len(knots) < 2:
        return unmoved_m
    a, b = knots[-2], knots[-1]
    first_mps, a_mps, b_mps = (hypot(knot.vx_mps, knot.vz_mps) for knot in (knots[0], a, b))
    span_s = b.after_s - a.after_s
    if a_mps * b_mps * span_s <= 0:
        return unmoved_m

    time_scale = first_mps / hypot(fired.velocity_mps.x, fired.velocity_mps.z)
    drag_per_m = (1 / b_mps - 1 / a_mps) / span_s
    gravity_mps2 = (a.vy_mps / a_mps - b.vy_mps / b_mps) * (a_mps + b_mps) / (2 * span_s)
    undragged_m = hypot(skip_mps.x, skip_mps.z) * time_scale * after_s
    travel_s = after_s / (1 + drag_per_m * undragged_m / 2)
    return v1.Vec3(
        x=point_m.x + skip_mps.x * time_scale * travel_s,
        y=max((skip_mps.y * time_scale - gravity_mps2 * after_s / 2) * travel_s, 0),
        z=point_m.z + skip_mps.z * time_scale * travel_s,
    )
