"""A shell's flight, drawn from the knots in its `shell_fired`."""

from bisect import bisect_left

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
