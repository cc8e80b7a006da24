"""Triangles between rows of points. Each winds counterclockwise as seen from outside.

Points are rounded as they are made, so faces that are built on the same ones meet exactly.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float
    z: float


Triangle = tuple[Point, Point, Point]

# The port half of a cut across the ship, from the bottom up.
Section = Sequence[Point]

# A convex loop, counterclockwise as seen from the next ring of its tube.
Ring = Sequence[Point]


def point(x: float, y: float, z: float) -> Point:
    """To the millimeter, and never with a negative zero."""
    return Point(round(x, 3) + 0.0, round(y, 3) + 0.0, round(z, 3) + 0.0)


def opposite(corner: Point) -> Point:
    return point(-corner.x, corner.y, corner.z)


def flipped(triangles: Iterable[Triangle]) -> list[Triangle]:
    return [(a, c, b) for a, b, c in triangles]


def mirrored(triangles: Iterable[Triangle]) -> list[Triangle]:
    """Their mirror images on the other side of the ship."""
    return flipped((opposite(a), opposite(b), opposite(c)) for a, b, c in triangles)


def with_twins(triangles: list[Triangle]) -> list[Triangle]:
    return triangles + mirrored(triangles)


def polygon(*corners: Point) -> list[Triangle]:
    """A convex face. Corners that coincide, as they do at the stem, count once."""
    distinct = list(dict.fromkeys(corners))
    return [(distinct[0], b, c) for b, c in pairwise(distinct[1:])]


def sides(sections: Sequence[Section], row: int) -> list[Triangle]:
    """The band above a row on both sides, through sections that run from aft forward."""
    return with_twins([
        triangle
        for aft, fore in pairwise(sections)
        for triangle in polygon(aft[row], aft[row + 1], fore[row + 1], fore[row])
    ])


def deck(sections: Sequence[Section], row: int) -> list[Triangle]:
    """From side to side at a row, facing up."""
    return [
        triangle
        for aft, fore in pairwise(section[row] for section in sections)
        for triangle in polygon(opposite(aft), opposite(fore), fore, aft)
    ]


def bulkhead(section: Section) -> list[Triangle]:
    """From side to side at a section, facing forward."""
    return [
        triangle
        for low, high in pairwise(section)
        for triangle in polygon(opposite(low), low, high, opposite(high))
    ]


def wings(inner: Section, outer: Section) -> list[Triangle]:
    """Between two sections at the same place, on both sides, facing forward."""
    steps = sorted((corner.y, side, corner)
                   for side, section in enumerate((inner, outer)) for corner in section[1:])
    rung = [inner[0], outer[0]]
    triangles = []
    for _, side, corner in steps:
        triangles += polygon(*rung, corner)
        rung[side] = corner
    return with_twins(triangles)


def closed_loft(sections: Sequence[Section]) -> list[Triangle]:
    triangles = deck(sections, -1) + bulkhead(sections[-1])
    triangles += flipped(deck(sections, 0) + bulkhead(sections[0]))
    for row in range(len(sections[0]) - 1):
        triangles += sides(sections, row)
    return triangles


def circle(radius_m: float, corners: int) -> list[tuple[float, float]]:
    angles = [math.tau * index / corners for index in range(corners)]
    return [(radius_m * math.cos(angle), radius_m * math.sin(angle)) for angle in angles]


def barrel(breech: Point, length_m: float, radius_m: float, corners: int) -> list[Triangle]:
    """Level and tapering. It points forward, or aft if its length is negative."""
    sign = math.copysign(1, length_m)
    return closed_tube(*(
        [point(breech.x + sign * x_m, breech.y + y_m, z_m)
         for x_m, y_m in circle(radius_m * share, corners)]
        for z_m, share in ((breech.z, 1), (breech.z + length_m, 0.55))
    ))


def panel(low: Ring, high: Ring, index: int) -> list[Triangle]:
    """The wall of a tube from one corner of its rings to the next."""
    after = (index + 1) % len(low)
    return polygon(low[index], low[after], high[after], high[index])


def tube(low: Ring, high: Ring) -> list[Triangle]:
    return [triangle for index in range(len(low)) for triangle in panel(low, high, index)]


def closed_tube(low: Ring, high: Ring) -> list[Triangle]:
    return tube(low, high) + polygon(*high) + flipped(polygon(*low))
