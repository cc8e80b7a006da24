#!/usr/bin/env python3
"""Draws ships to one scale as a PNG: from starboard, from above, and in section amidships."""

import argparse
import math
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from description import Ship, read_description
from generate import DESCRIPTIONS, build
from shapes import Point, Triangle

Color = tuple[float, float, float]
View = Callable[[Point], Point]  # To meters rightward, upward and toward the eye.

BACKGROUND = (247, 248, 250)
STEEL = (165, 175, 186)
DECK = (205, 188, 155)
BOTTOM = (160, 78, 68)
THIN = (120, 130, 142)
ARMOR = (200, 60, 20)
ARMOR_MIN_MM = 45
LIGHT = (0.36, 0.48, 0.8)
MARGIN_M = 5
SECTION_SCALE = 2
SECTION_Z_M = 0.0005  # Between whole millimeters, so that no corner lies in the plane.


class Canvas:
    """Its coordinates are meters, rightward and downward."""

    def __init__(self, width_m: float, height_m: float, pixels_per_m: float) -> None:
        # It is drawn at twice the size, and halved to smooth the edges.
        self.scale = 2 * pixels_per_m
        self.width, self.height = (2 * round(size * pixels_per_m) for size in (width_m, height_m))
        self.colors: list[list[Color]] = [[BACKGROUND] * self.width for _ in range(self.height)]
        self.z_buffer = [[-math.inf] * self.width for _ in range(self.height)]

    def fill(self, corners_m: list[Point], color: Color) -> None:
        """A convex face, where nothing nearer has been drawn."""
        corners = [Point(x * self.scale, y * self.scale, z) for x, y, z in corners_m]
        edges = list(zip(corners, corners[1:] + corners[:1]))
        rows = [math.ceil(corner.y) for corner in corners]
        for row in range(max(0, min(rows)), min(self.height, max(rows))):
            cuts = [mix(a, b, (row - a.y) / (b.y - a.y))
                    for a, b in edges if (a.y <= row) != (b.y <= row)]
            left, right = min(cuts), max(cuts)
            for column in range(max(0, math.ceil(left.x)), min(self.width, math.ceil(right.x))):
                near = left.z + (right.z - left.z) * (column - left.x) / (right.x - left.x)
                if near > self.z_buffer[row][column]:
                    self.z_buffer[row][column] = near
                    self.colors[row][column] = color

    def stroke(self, a: Point, b: Point, width_m: float, color: Color) -> None:
        """A line. Wider ones lie over narrower ones."""
        share = width_m / 2 / math.hypot(b.x - a.x, b.y - a.y)
        x_m, y_m = (a.y - b.y) * share, (b.x - a.x) * share
        self.fill([Point(end.x + side * x_m, end.y + side * y_m, width_m)
                   for end, side in ((a, 1), (b, 1), (b, -1), (a, -1))], color)

    def outline(self) -> None:
        """Darkens each pixel that is much nearer than a neighbor, to outline the parts."""
        for row in range(1, self.height - 1):
            above, here, below = self.z_buffer[row - 1:row + 2]
            for column in range(1, self.width - 1):
                behind = min(above[column], below[column], here[column - 1], here[column + 1])
                if here[column] > behind + 0.8:
                    self.colors[row][column] = dimmed(self.colors[row][column], 0.5)

    def png(self) -> bytes:
        rows = b"".join(
            b"\0" + bytes(round(sum(channel) / 4)
                          for block in zip(upper[::2], upper[1::2], lower[::2], lower[1::2])
                          for channel in zip(*block))
            for upper, lower in zip(self.colors[::2], self.colors[1::2]))
        header = struct.pack(">IIBBBBB", self.width // 2, self.height // 2, 8, 2, 0, 0, 0)
        chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 9), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks)


def mix(a: Point, b: Point, share: float) -> Point:
    return Point(*(start + (end - start) * share for start, end in zip(a, b)))


def dimmed(color: Color, share: float) -> Color:
    return (color[0] * share, color[1] * share, color[2] * share)


def brightness(a: Point, b: Point, c: Point) -> float:
    u, v = (Point(end.x - a.x, end.y - a.y, end.z - a.z) for end in (b, c))
    normal = (u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x)
    facing = sum(n * light for n, light in zip(normal, LIGHT)) / math.hypot(*normal)
    return 0.5 + 0.58 * max(0, facing * math.copysign(1, normal[2]))


def paint(part: str, triangle: Triangle) -> Color:
    if all(corner.y <= 0 for corner in triangle):
        return BOTTOM
    spans_the_ship = min(corner.x for corner in triangle) < 0 < max(corner.x for corner in triangle)
    return DECK if part == "hull" and spans_the_ship else STEEL


class Drawing:
    def __init__(self, ship: Ship) -> None:
        self.ship = ship
        self.faces = [(part, plate, triangle) for part, plates in build(ship).armor.items()
                      for plate, triangles in plates.items() for triangle in triangles]
        self.top_m = max(corner.y for _, _, triangle in self.faces for corner in triangle)
        self.height_m = self.top_m + ship.hull.draft_m + ship.hull.beam_m + 2 * MARGIN_M

    def shade(self, canvas: Canvas, view: View, x_m: float, y_m: float) -> None:
        for part, _, triangle in self.faces:
            seen = [view(corner) for corner in triangle]
            canvas.fill([Point(x_m + x, y_m - y, z) for x, y, z in seen],
                        dimmed(paint(part, triangle), brightness(*seen)))

    def cut(self, z_m: float) -> Iterator[tuple[float, list[Point]]]:
        """Each face that crosses the plane, as its thickness and the ends of its line."""
        for _, plate, (a, b, c) in self.faces:
            ends = [mix(start, end, (z_m - start.z) / (end.z - start.z))
                    for start, end in ((a, b), (b, c), (c, a)) if (start.z < z_m) != (end.z < z_m)]
            if ends:
                yield self.ship.plates[plate], ends

    def section(self, canvas: Canvas, x_m: float, y_m: float) -> None:
        for thickness_mm, ends in self.cut(SECTION_Z_M):
            a, b = (Point(x_m + SECTION_SCALE * x, y_m - SECTION_SCALE * y, 0) for x, y, _ in ends)
            color = ARMOR if thickness_mm >= ARMOR_MIN_MM else THIN
            canvas.stroke(a, b, 0.3 + thickness_mm / 300, color)


def draw(ships: list[Ship], pixels_per_m: float) -> bytes:
    drawings = [Drawing(ship) for ship in ships]
    middle_m = max(ship.hull.stations[-1].z_m for ship in ships) + MARGIN_M
    section_m = SECTION_SCALE * max(ship.hull.beam_m for ship in ships) + 2 * MARGIN_M
    canvas = Canvas(2 * middle_m + section_m,
                    sum(drawing.height_m for drawing in drawings) + MARGIN_M, pixels_per_m)
    sections = []
    y_m = 0.0
    for drawing in drawings:
        hull = drawing.ship.hull
        drawing.shade(canvas, lambda p: Point(p.z, p.y, -p.x), middle_m,
                      y_m + MARGIN_M + drawing.top_m)
        y_m += drawing.height_m
        drawing.shade(canvas, lambda p: Point(p.z, p.x, p.y), middle_m, y_m - hull.beam_m / 2)
        sections.append((drawing, y_m - SECTION_SCALE * hull.draft_m))
    canvas.outline()
    for drawing, waterline_m in sections:
        drawing.section(canvas, 2 * middle_m + section_m / 2, waterline_m)
    return canvas.png()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path, help="the PNG file to write")
    parser.add_argument("ships", nargs="+", help="names of descriptions, from the top down")
    parser.add_argument("--pixels-per-m", type=float, default=2.4)
    options = parser.parse_args()
    described = [read_description(DESCRIPTIONS / f"{name}.toml") for name in options.ships]
    options.picture.write_bytes(draw(described, options.pixels_per_m))
