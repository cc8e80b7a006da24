#!/usr/bin/env python3
"""Makes the bundled maps and their islands. Each map is the same after half a turn about its
middle, and so is fair to both teams."""

import argparse
from pathlib import Path
from typing import NamedTuple

from island import Island, obj_lines

MAPS = Path(__file__).resolve().parent / "maps"
HEADING = "# Made by ../generate_maps.py. Do not edit."

SIZE_M = 20_000
SPAWNS_PER_TEAM = 12
SPAWN_SPACING_M = 600
TEAMS_APART_M = 10_200


class Site(NamedTuple):
    island: Island
    x_m: int
    z_m: int
    yaw_deg: int


CRAG = Island("crag", seed=3, breadth_m=850, length_m=1250, height_m=170)
RIDGE = Island("ridge", seed=8, breadth_m=1250, length_m=2700, height_m=250)
DOWNS = Island("downs", seed=5, breadth_m=1500, length_m=1900, height_m=130)
SKERRY = Island("skerry", seed=2, breadth_m=480, length_m=700, height_m=60)

# Half of the islands. The middle is left open, so that the fleets see each other from the start.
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


def pose_lines(x_m: int, z_m: int, yaw_deg: int, turned: bool) -> list[str]:
    if turned:
        x_m, z_m, yaw_deg = -x_m, -z_m, yaw_deg + 180
    return [f"position_m = [{x_m}, 0, {z_m}]", f"yaw_deg = {yaw_deg % 360}"]


def map_lines(sites: list[Site]) -> list[str]:
    lines = ["format = 1", f"size_m = [{SIZE_M}, {SIZE_M}]"]
    for team in (1, 2):
        # From the middle outward, so that a small match starts together.
        for place in range(SPAWNS_PER_TEAM):
            x_m = (place // 2 * SPAWN_SPACING_M + SPAWN_SPACING_M // 2) * (-1 if place % 2 else 1)
            lines += ["", "[[spawn]]", f"team = {team}",
                      *pose_lines(x_m, -TEAMS_APART_M // 2, 0, turned=team == 2)]
    for site in sites:
        for turned in (False, True):
            lines += ["", "[[island]]", f'mesh = "{site.island.name}.obj"',
                      *pose_lines(site.x_m, site.z_m, site.yaw_deg, turned)]
    return lines


def generate(directory: Path) -> None:
    files = {"open_sea.toml": map_lines([]), "archipelago.toml": map_lines(ARCHIPELAGO)}
    for island in {site.island for site in ARCHIPELAGO}:
        files[f"{island.name}.obj"] = obj_lines(island)
    directory.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (directory / name).write_bytes("\n".join([HEADING, *lines, ""]).encode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", nargs="?", type=Path, default=MAPS,
                        help="where to write them (default: over the bundled maps)")
    generate(parser.parse_args().directory)
