"""The offline commands at their limits: CPU time and peak memory of the real program."""

import itertools
import json
import math
import multiprocessing
import random
import struct
import tempfile
from pathlib import Path

from harness import publish, run_measured

SHIP = """plates = { "*" = 20 }
compartments.vitals = { kind = "citadel", box_m = [[-3, -6, -40], [3, -1, 40]] }
"""
SPAWNS = """size_m = [400000, 400000]
spawn = [{ team = 1, position_m = [-90000, 0, 0] }, { team = 2, position_m = [90000, 0, 0] }]
"""
TEAM = ",".join(["yamato"] + 2 * ["iowa", "bismarck"] + 3 * ["baltimore"] + 4 * ["fletcher"])
DUEL = f"duel {TEAM} {TEAM} --mode domination --matches 4 --threads 1 --json"


def hull(count):
    """A closed body 250 m long and 30 m across, cut into a grid."""
    around, along = 200, count // 400
    rings = [
        [
            (girth * math.cos(turn), girth * math.sin(turn), 250 * ring / along - 125)
            for turn in (math.tau * step / around for step in range(around))
        ]
        for ring in range(along + 1)
        for girth in [15 if 0 < ring < along else 0]
    ]
    for aft, fore in itertools.pairwise(rings):
        for step in range(around):
            yield aft[step - 1], aft[step], fore[step]
            yield aft[step - 1], fore[step], fore[step - 1]


def slivers(count):
    """The costliest mesh known: each face runs between two random points of the ship."""
    draw = random.Random(1).uniform
    for _ in range(count):
        a, b = ((draw(-15, 15), draw(-15, 15), draw(-125, 125)) for _ in range(2))
        yield a, b, (b[0] + 0.01, b[1], b[2])


def heap(count):
    """The costliest land known: faces 25 km long, one above another."""
    return (((0, i - 50, 0), (17500, i + 1, 0), (0, i + 1, 17500)) for i in range(count))


def write_mesh(file, shape, count):
    faces = list(shape(count))
    if file.suffix == ".stl":
        records = (struct.pack("<12x9f2x", *a, *b, *c) for a, b, c in faces)
        file.write_bytes(struct.pack("<80xI", len(faces)) + b"".join(records))
        return
    numbers = {}
    lines = [[numbers.setdefault(corner, len(numbers) + 1) for corner in face] for face in faces]
    file.write_text(
        "".join("v %.4f %.4f %.4f\n" % corner for corner in numbers)
        + "".join("f %d %d %d\n" % tuple(line) for line in lines)
    )


def main():
    print("tools: loading and checking large meshes, and a duel of 12 against 12", flush=True)
    figures = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def measure(figure, command):
            figures[f"{figure}_s"], figures[f"{figure}_mb"], printed = run_measured(
                command.split(), folder)
            return printed

        def model(mesh, shape, count):
            # A child's peak memory begins at its parent's, so this process must stay small.
            writer = multiprocessing.Process(target=write_mesh, args=(folder / mesh, shape, count))
            writer.start()
            writer.join()
            (folder / "ship.toml").write_text(f"mesh = '{mesh}'\n{SHIP}")

        (folder / "load.toml").write_text("ship = [{ class = 'ship.toml' }]")
        for count in 100_000, 1_000_000:
            for kind in "obj", "stl":
                model(f"hull.{kind}", hull, count)
                measure(f"load_{kind}_{count}", "run load.toml")
            measure(f"check_hull_{count}", "check ship.toml")
            model("slivers.stl", slivers, count)
            measure(f"check_slivers_{count}", "check ship.toml")
        model("heap.obj", heap, 99)
        (folder / "map.toml").write_text(SPAWNS + "island = [{ mesh = 'heap.obj' }]")
        measure("check_heap_of_land", "check map.toml")
        duel = json.loads(measure("duel", DUEL))
        played_s = duel["matches"] * duel["mean_duration_s"]
        figures["duel_times_real_time"] = played_s / figures["duel_s"]
    publish("tools", figures)


if __name__ == "__main__":
    main()
