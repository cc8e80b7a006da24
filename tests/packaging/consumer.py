"""Another project, which uses Broadside's libraries."""

import os
import subprocess
from pathlib import Path

from program_fixture import PROGRAM, ProgramTest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(PROGRAM).parent


class Consumer(ProgramTest):
    def call(self, *command, cwd=None):
        done = subprocess.run(
            command, cwd=cwd or self.directory, text=True, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout[-6000:]}")
        return done.stdout

    def build(self, source, *options):
        """Builds with the same compiler and the same Embree as Broadside's own build."""
        cache = (BUILD / "CMakeCache.txt").read_text().splitlines()
        kept = "CMAKE_CXX_COMPILER:", "embree_DIR"
        alike = [f"-D{line}" for line in cache if line.startswith(kept)]
        build = self.directory / f"build of {source.name}"
        self.call("cmake", "-G", "Ninja", "-S", source, "-B", build, *alike, *options)
        self.call("cmake", "--build", build, "--parallel", str(os.cpu_count()))
        return build

    def try_examples(self, *options):
        build = self.build(ROOT / "examples/library", *options)
        lines = self.call(build / "shot").splitlines()
        self.assertEqual(lines[:2], ["hull: through", "belt: through"])
        self.assertRegex(lines[-1], r"^13500 damage in \w+_engine_room$")
        answer = self.call(build / "player", str(self.serve().port))
        self.assertRegex(answer, r"^order_result { order_id: 1 tick: \d+ }$")
