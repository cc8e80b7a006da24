"""The shape of an island: hills of seeded noise, on a shore that is nearly an ellipse."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

Point = tuple[float, float, float]
Face = tuple[int, int, int]

RINGS = 20  # Ring n has 6n corners, which makes 6 * RINGS ** 2 triangles.
SHORE_RING = 17.5  # Between two rings, so that no face lies in the sea's surface.
DEPTH_M = 30  # Of the rim: below any keel, and any shell that dives.
BEACH_M = 30  # The height that the coast's slope alone would come to in the middle.


@dataclass(frozen=True)
class Island:
    name: str
    seed: int
    breadth_m: float  # Along x, roughly.
    length_m: float  # Along z, roughly.
    height_m: float


class Noise:
    """Smooth values from 0 to 1, which change over a distance of about 1."""

    SIDE = 32

    def __init__(self, rng: random.Random) -> None:
        self.values = [[rng.random() for _ in range(self.SIDE)] for _ in range(self.SIDE)]

    def at(self, x: float, z: float) -> float:
        def weights(along: float) -> list[tuple[int, float]]:
            cell = math.floor(along)
            share = (along - cell) ** 2 * (3 - 2 * (along - cell))
            return [(cell % self.SIDE, 1 - share), ((cell + 1) % self.SIDE, share)]

        return sum(self.values[i][j] * u * v for i, u in weights(x) for j, v in weights(z))

    def ridges(self, x: float, z: float) -> float:
        """Folding the noise at its middle makes crests, and finer folds make their spurs."""
        return sum((1 - abs(2 * self.at(x * 2**n + 7 * n, z * 2**n) - 1)) / 2.0 ** (n + 1)
                   for n in range(4))


def ring_faces(ring: int) -> Iterator[Face]:
    """Those between a ring and the one inside it, facing up."""
    def corner(on: int, step: int) -> int:
        return 1 + 3 * on * (on - 1) + step % (6 * on) if on else 0

    for step in range(6 * ring):
        inner = step - step // ring
        yield corner(ring - 1, inner), corner(ring, step), corner(ring, step + 1)
        if step % ring < ring - 1:
            yield corner(ring - 1, inner), corner(ring, step + 1), corner(ring - 1, inner + 1)


def corners(island: Island) -> list[Point]:
    rng = random.Random(island.seed)
    noise = Noise(rng)
    # Capes and bays are shallow, so that no ship can be caught in one.
    waves = [(n, 0.3 / n**1.5, rng.random() * math.tau) for n in (2, 3, 4, 5, 7, 11)]
    hill_m = (island.breadth_m + island.length_m) / 5

    def ground(ring: int, bearing_rad: float) -> Point:
        out = ring / SHORE_RING
        bulge = sum(size * math.sin(n * bearing_rad + at) for n, size, at in waves)
        reach = out * (1 + out * bulge)
        x_m = reach * math.sin(bearing_rad) * island.breadth_m / 2
        z_m = reach * math.cos(bearing_rad) * island.length_m / 2
        if out > 1:
            return x_m, -DEPTH_M * ((ring - SHORE_RING) / (RINGS - SHORE_RING)) ** 1.5, z_m
        hills = (1 - out**2) ** 1.2 * (0.1 + noise.ridges(x_m / hill_m, z_m / hill_m) ** 1.5)
        return x_m, BEACH_M * (1 - out) + hills * island.height_m, z_m

    points = [ground(0, 0)] + [ground(ring, math.tau * step / (6 * ring))
                               for ring in range(1, RINGS + 1) for step in range(6 * ring)]
    stretch = island.height_m / max(y_m for _, y_m, _ in points)
    return [(x_m, y_m * stretch if y_m > 0 else y_m, z_m) for x_m, y_m, z_m in points]


def obj_lines(island: Island) -> list[str]:
    lines = [f"o {island.name}"]
    lines += ["v " + " ".join(f"{round(10 * m) / 10:g}" for m in point)
              for point in corners(island)]
    lines += [f"f {a + 1} {b + 1} {c + 1}"
              for ring in range(1, RINGS + 1) for a, b, c in ring_faces(ring)]
    return lines
