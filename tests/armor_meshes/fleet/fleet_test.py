"""The committed ships and maps are what the generators make, and the ships' geometry is sound.

It reads the files, not the generator's own data. Points are whole millimeters, so most checks are
exact.
"""

import math
import subprocess
import sys
import tempfile
import tomllib
import unittest
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

FLEET = Path(__file__).resolve().parents[3] / "armor_meshes" / "fleet"
SEAS = FLEET.parent / "seas"
CITADEL_KINDS = ("citadel", "magazine", "engine")

Point = tuple[int, int, int]
Triangle = tuple[Point, Point, Point]


class Face(NamedTuple):
    part: str
    plate: str
    corners: Triangle


def minus(a: Point, b: Point) -> Point:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def dot(a: Point, b: Point) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point, b: Point) -> Point:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def normal(triangle: Triangle) -> Point:
    a, b, c = triangle
    return cross(minus(b, a), minus(c, a))


def edges(triangles: Iterable[Triangle]) -> list[tuple[Point, Point]]:
    return [edge for a, b, c in triangles for edge in ((a, b), (b, c), (c, a))]


def is_closed(triangles: list[Triangle]) -> bool:
    """Whether each edge is run once each way."""
    runs = Counter(edges(triangles))
    return all(count == 1 and runs[b, a] == 1 for (a, b), count in runs.items())


def six_volumes(triangles: Iterable[Triangle]) -> int:
    return sum(dot(a, cross(b, c)) for a, b, c in triangles)


def encloses(triangles: list[Triangle], point: Point) -> bool:
    """By the solid angle that the triangles fill, as seen from the point."""
    half_angle = 0.0
    for triangle in triangles:
        a, b, c = (minus(corner, point) for corner in triangle)
        la, lb, lc = math.hypot(*a), math.hypot(*b), math.hypot(*c)
        half_angle += math.atan2(dot(a, cross(b, c)),
                                 la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb)
    return half_angle > math.pi


def millimeters(point_m: Iterable[Any]) -> Point:
    x, y, z = (round(1000 * float(value)) for value in point_m)
    return (x, y, z)


def read_faces(file: Path) -> list[Face]:
    vertices: list[Point] = []
    faces = []
    names: dict[str, str] = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        keyword, rest = line.split(" ", 1)
        names[keyword] = rest
        if keyword == "v":
            vertices.append(millimeters(rest.split()))
        elif keyword == "f":
            a, b, c = (vertices[int(word) - 1] for word in rest.split())
            faces.append(Face(names["o"], names["usemtl"], (a, b, c)))
    return faces


class Ship:
    def __init__(self, name: str) -> None:
        self.name = name
        self.file = tomllib.loads((FLEET / "ships" / f"{name}.toml").read_text(encoding="utf-8"))
        self.faces = read_faces(FLEET / "ships" / self.file["mesh"])
        self.compartments: list[dict[str, Any]] = list(self.file["compartments"].values())
        not_armor = {compartment.get("object") for compartment in self.compartments}
        self.armor = [face for face in self.faces if face.part not in not_armor]

    def part(self, name: str) -> list[Triangle]:
        return [face.corners for face in self.faces if face.part == name]

    def plates_like(self, word: str) -> list[Triangle]:
        faces = [face.corners for face in self.armor if word in face.plate]
        assert faces, (self.name, word)
        return faces

    def meshed_compartments(self, *kinds: str) -> list[list[Triangle]]:
        return [self.part(each["object"]) for each in self.compartments
                if "object" in each and (not kinds or each["kind"] in kinds)]


SHIPS = [Ship(file.stem) for file in sorted((FLEET / "ships").glob("*.toml"))]


class Generators(unittest.TestCase):
    def test_they_make_the_committed_files(self) -> None:
        def contents(directory: Path) -> dict[str, bytes]:
            return {file.name: file.read_bytes() for file in directory.iterdir()}

        for generator, made in ((FLEET / "generator" / "generate.py", FLEET / "ships"),
                                (SEAS / "generate_maps.py", SEAS / "maps")):
            with tempfile.TemporaryDirectory() as scratch:
                subprocess.run([sys.executable, "-B", generator, scratch], check=True)
                self.assertTrue(contents(Path(scratch)) == contents(made),
                                f"the bundled {made.name} are stale; run {generator}")


class EveryShip(unittest.TestCase):
    def test_it_keeps_to_the_budget_of_triangles(self) -> None:
        for ship in SHIPS:
            self.assertGreaterEqual(len(ship.armor), 2000, ship.name)
            self.assertLessEqual(len(ship.faces), 10_000, ship.name)

    def test_no_face_is_doubled_or_thinner_than_a_centimeter(self) -> None:
        for ship in SHIPS:
            counts = Counter(frozenset(face.corners) for face in ship.armor)
            self.assertEqual([set(face) for face, count in counts.items() if count > 1], [])
            for face in ship.faces:
                longest = max(math.dist(a, b) for a, b in edges([face.corners]))
                self.assertGreater(math.hypot(*normal(face.corners)) / longest, 10, face)

    def test_no_corner_lies_within_two_millimeters_of_an_edge_that_it_does_not_end(self) -> None:
        for ship in SHIPS:
            armor = [face.corners for face in ship.armor]
            corners = sorted({corner for face in armor for corner in face}, key=lambda p: p[2])
            places = [corner[2] for corner in corners]
            for a, b in {(min(edge), max(edge)) for edge in edges(armor)}:
                run = minus(b, a)
                aft, fore = sorted((a[2], b[2]))
                for corner in corners[bisect_left(places, aft - 2):bisect_right(places, fore + 2)]:
                    offset = minus(corner, a)
                    share = min(1, max(0, dot(offset, run) / dot(run, run)))
                    gap = math.dist(offset, [share * part for part in run])
                    self.assertTrue(gap > 2 or corner in (a, b), (ship.name, corner, a, b))

    def test_the_hull_and_the_compartments_are_closed_and_face_outward(self) -> None:
        for ship in SHIPS:
            for solid in (ship.part("hull"), *ship.meshed_compartments()):
                self.assertTrue(is_closed(solid), (ship.name, solid[0]))
                self.assertGreater(six_volumes(solid), 0)

    def test_it_has_every_kind_of_module(self) -> None:
        for ship in SHIPS:
            kinds = {compartment["kind"] for compartment in ship.compartments}
            self.assertLessEqual({"turret", "engine", "steering", "magazine"}, kinds, ship.name)

    def test_each_turret_is_a_part_that_stands_on_its_pivot(self) -> None:
        for ship in SHIPS:
            for name, turret in ship.file["turrets"].items():
                x, y, z = millimeters(turret["pivot_m"])
                module = ship.part(ship.file["compartments"][name]["object"])
                has_barbette = turret["battery"] == "main"
                for height in (y - 1000 if has_barbette else y + 10, y + 1000):
                    self.assertTrue(encloses(module, (x, height, z)), (ship.name, name))
                self.assertEqual(min(corner[1] for face in ship.part(name) for corner in face), y)

    def test_compartments_fill_the_hull(self) -> None:
        for ship in SHIPS:
            filled = sum(six_volumes(solid) for solid in ship.meshed_compartments("hull"))
            self.assertEqual(filled, six_volumes(ship.part("hull")), ship.name)

    def test_every_face_of_the_citadel_is_a_face_of_armor(self) -> None:
        for ship in SHIPS:
            armor = {frozenset(face.corners) for face in ship.armor}
            rooms = ship.meshed_compartments(*CITADEL_KINDS)
            self.assertTrue(rooms)
            bare = [face for room in rooms for face in room if frozenset(face) not in armor]
            self.assertEqual(bare, [], ship.name)

    def test_the_citadel_and_the_boxes_are_inside_the_hull(self) -> None:
        for ship in SHIPS:
            points = {corner for room in ship.meshed_compartments(*CITADEL_KINDS)
                      for face in room for corner in face}
            for low, high in (each["box_m"] for each in ship.compartments if "box_m" in each):
                points |= {millimeters((x, y, z)) for x in (low[0], high[0])
                           for y in (low[1], high[1]) for z in (low[2], high[2])}
            hull = ship.part("hull")
            self.assertEqual([point for point in points if not encloses(hull, point)], [])


class PublishedFigures(unittest.TestCase):
    """Against those in docs/fleet.md."""

    def test_length_beam_and_draft(self) -> None:
        sizes = {}
        for ship in SHIPS:
            x, y, z = zip(*(corner for face in ship.part("hull") for corner in face))
            sizes[ship.name] = (max(z) - min(z), max(x) - min(x), -min(y))
        self.assertEqual(sizes, {
            "baltimore": (205_260, 21_590, 8180),
            "bismarck": (250_500, 36_000, 9300),
            "fletcher": (114_760, 11_990, 4090),
            "iowa": (270_430, 32_970, 11_330),
            "yamato": (263_000, 38_900, 10_400),
        })

    def test_the_guns_of_each_turret(self) -> None:
        guns = {ship.name: [len(turret["muzzles_m"]) for turret in ship.file["turrets"].values()]
                for ship in SHIPS}
        self.assertEqual(guns, {"baltimore": 3 * [3] + 6 * [2], "bismarck": 4 * [2] + 6 * [2],
                                "fletcher": 5 * [1] + 2 * [5], "iowa": 3 * [3] + 10 * [2],
                                "yamato": 3 * [3] + 2 * [3]})

    def test_inclined_armor_leans_as_published(self) -> None:
        for name, plate, lean_deg, delta in (("iowa", "belt", 19, 0.1), ("yamato", "belt", 20, 0.1),
                                             ("bismarck", "deck slope", 22 - 90, 1)):
            for x, y, _ in map(normal, Ship(name).plates_like(plate)):
                self.assertAlmostEqual(math.degrees(math.atan2(-y, abs(x))), lean_deg, delta=delta)

    def test_the_extent_of_belts(self) -> None:
        def extent(faces: list[Triangle], axis: int) -> int:
            places = [corner[axis] for face in faces for corner in face]
            return max(places) - min(places)

        self.assertEqual(extent(Ship("iowa").plates_like("belt"), 1), 11_730)
        self.assertAlmostEqual(extent(Ship("yamato").plates_like("belt"), 2), 0.535 * 256_000,
                               delta=100)
        belt = [face.corners for face in Ship("bismarck").armor if face.plate == "belt"]
        self.assertEqual((extent(belt, 2), extent(belt, 1)), (170_700, 4800))


if __name__ == "__main__":
    unittest.main()
