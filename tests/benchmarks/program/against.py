"""against.py NAME BUILD [OPTION...]: runs a benchmark by turns here and in an earlier build.

This build is given the earlier one's ships, shells and maps, so that both do the same work.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from harness import BUILD, publish

TURNS = 3


def figures_of(name, build, *options):
    driver = Path(__file__).with_name(f"{name}.py")
    command = [sys.executable, "-B", driver] if driver.exists() else [build / f"bench_{name}"]
    printed = subprocess.check_output([*command, "--json", *options], text=True,
                                      env=os.environ | {"BROADSIDE_BUILD_DIR": str(build)})
    return json.loads(printed.splitlines()[-1])[name]


def main():
    name, earlier, options = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    print(f"{name}: by turns with commit {earlier.parent.name}", flush=True)
    options += ["--content-dir", earlier / "share/broadside"]
    turns = [(figures_of(name, earlier), figures_of(name, BUILD, *options)) for _ in range(TURNS)]
    figures = {}
    for figure in turns[0][1]:
        now = figures[figure] = median(turn[figure] for _, turn in turns)
        if figure in turns[0][0]:
            then = figures[f"{figure}_then"] = median(turn[figure] for turn, _ in turns)
            if now != 0:
                figures[f"{figure}_then_over_now"] = then / now
    publish(name, figures)


if __name__ == "__main__":
    main()
