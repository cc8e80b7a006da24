#!/usr/bin/env python3
"""Makes the bundled maps and their islands. Each map is the same after half a turn about its
middle, and so is fair to both teams."""

import argparse
from pathlib import Path
from typing import NamedTuple

from island import Island, obj_lines

MAPS = Path(__file__).resolve().parent / "maps"
HEADING = "# Made by ../generate_maps.py. Do not edit."

SPAWNS_PER_TEAM = 12
SPAWN_SPACING_M = 600


class Site(NamedTuple):
    island: Island
    x_m: int
    z_m: int
    yaw_deg: int


class Zone(NamedTuple):
    name: str
    x_m: int
    z_m: int
    radius_m: int


class Map(NamedTuple):
    size_m: int
    teams_apart_m: int
    sites: list[Site]  # Half of the islands.
    zones: list[Zone]


CRAG = Island("crag", seed=3, breadth_m=850, length_m=1250, height_m=170)
RIDGE = Island("ridge", seed=8, breadth_m=1250, length_m=2700, height_m=250)
DOWNS = Island("downs", seed=5, breadth_m=1500, length_m=1900, height_m=130)
SKERRY = Island("skerry", seed=2, breadth_m=480, length_m=700, height_m=60)

# The middle is left open, so that the fleets see each other from the start.
ARCHIPELAGO = [
    Site(CRAG, 2000, -1300, 15),
    Site(SKERRY, 2500, 2000, -30),
    Site(RIDGE, 5200, 500, -20),
    Site(SKERRY, 4700, -3000, 70),
    Site(DOWNS, 7500, -3300, 40),
    Site(CRAG, 6700, 4400, 120),
    Site(DOWNS, 2600, -7600, 100),
    Site(SKERRY, -4300, -7300, 200),
]

# A strait runs between two ridges in the middle, with an open passage on each side.
STRAITS = [
    Site(RIDGE, 2900, 600, 10),
    Site(SKERRY, 900, -3200, 70),
    Site(CRAG, 5600, -2400, 30),
    Site(CRAG, 5200, 4200, 120),
    Site(DOWNS, 7800, 1600, 40),
    Site(RIDGE, 9500, -5500, 60),
    Site(DOWNS, -8200, -9000, 100),
]

ZONES_ABREAST = [Zone("A", -3500, 0, 700), Zone("B", 0, 0, 900), Zone("C", 3500, 0, 700)]

# On straits, the bundled ships are seen from 16 km at most and close by 750 m in 20 s. So each team
# has a zone within three minutes of its spawns, and the middle one is farther.
LAYOUTS = {
    "open_sea": Map(20_000, 10_200, [], ZONES_ABREAST),
    "archipelago": Map(20_000, 10_200, ARCHIPELAGO, ZONES_ABREAST),
    "straits": Map(28_000, 17_000, STRAITS, [
        Zone("A", -1800, -4300, 1100), Zone("B", 0, 0, 1400), Zone("C", 1800, 4300, 1100)]),
}


def pose_lines(x_m: int, z_m: int, yaw_deg: int, turned: bool) -> list[str]:
    if turned:
        x_m, z_m, yaw_deg = -x_m, -z_m, yaw_deg + 180
    return [f"position_m = [{x_m}, 0, {z_m}]", f"yaw_deg = {yaw_deg % 360}"]


def map_lines(layout: Map) -> list[str]:
    lines = ["format = 1", f"size_m = [{layout.size_m}, {layout.size_m}]"]
    for team in (1, 2):
        # From the middle outward, so that a small match starts together.
        for place in range(SPAWNS_PER_TEAM):
            x_m = (place // 2 * SPAWN_SPACING_M + SPAWN_SPACING_M // 2) * (-1 if place % 2 else 1)
            lines += ["", "[[spawn]]", f"team = {team}",
                      *pose_lines(x_m, -layout.teams_apart_m // 2, 0, turned=team == 2)]
    for zone in layout.zones:
        lines += ["", "[[zone]]", f'name = "{zone.name}"',
                  f"position_m = [{zone.x_m}, 0, {zone.z_m}]", f"radius_m = {zone.radius_m}"]
    for site in layout.sites:
        for turned in (False, True):
            lines += ["", "[[island]]", f'mesh = "{site.island.name}.obj"',
                      *pose_lines(site.x_m, site.z_m, site.yaw_deg, turned)]
    return lines


def generate(directory: Path) -> None:
    files = {f"{name}.toml": map_lines(layout) for name, layout in LAYOUTS.items()}
    for island in {site.island for layout in LAYOUTS.values() for site in layout.sites}:
        files[f"{island.name}.obj"] = obj_lines(island)
    directory.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (directory / name).write_bytes("\n".join([HEADING, *lines, ""]).encode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", nargs="?", type=Path, default=MAPS,
                        help="where to write them (default: over the bundled maps)")
    generate(parser.parse_args().directory)
