"""Real Godot 4, on a copy of the project that has the scripts of these tests too."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from program_fixture import ProgramTest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
SKIPPED = 77
TIMEOUT_S = 150


def find_godot():
    if named := os.environ.get("BROADSIDE_GODOT"):
        return named
    for program in filter(None, map(shutil.which, ("godot4", "godot"))):
        run = subprocess.run([program, "--version"], capture_output=True, text=True)
        if re.match(r"4\.([4-9]|\d\d)", run.stdout):
            return program


GODOT = find_godot()


def main(*other_programs):
    missing = [name for name in other_programs if not shutil.which(name)]
    missing += [] if GODOT else ["Godot 4.4 or later"]
    if missing:
        print(f"Not found: {', '.join(missing)}. Run: export $(scripts/tools/godot)")
        sys.exit(1 if os.environ.get("BROADSIDE_REQUIRE_TOOLS") == "1" else SKIPPED)
    unittest.main()


class GodotTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project = cls.home / "project"
        shutil.copytree(ROOT / "clients/godot", cls.project, ignore=shutil.ignore_patterns(".*"))
        shutil.copytree(HERE / "scripts", cls.project / "tests")
        cls.prepare()
        status, output = cls.run_godot("--headless", "--import")
        assert status == 0, output

    @classmethod
    def prepare(cls):
        """Changes the project before Godot imports it."""

    @classmethod
    def run_godot(cls, *arguments, wrapper=(), cues=None):
        """Returns the exit status and the output. `cues` maps printed lines to callbacks."""
        folders = {f"XDG_{kind}_HOME": str(cls.home / kind) for kind in ("DATA", "CONFIG", "CACHE")}
        with subprocess.Popen(
            [*wrapper, GODOT, "--path", cls.project, *arguments], env=os.environ | folders,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
            start_new_session=True,
        ) as godot:
            def stop():
                os.killpg(godot.pid, signal.SIGTERM)

            timer = threading.Timer(TIMEOUT_S, stop)
            timer.start()
            lines = []
            try:
                for line in godot.stdout:
                    lines.append(line)
                    if cue := (cues or {}).get(line.strip()):
                        cue()
                    # A script that has an error never comes to its end.
                    if "SCRIPT ERROR" in line and "-s" in arguments and timer.interval > 1:
                        timer.cancel()
                        timer = threading.Timer(0.5, stop)
                        timer.start()
                return godot.wait(), "".join(lines)
            except BaseException:
                stop()
                raise
            finally:
                timer.cancel()

    def run_script(self, name, case, *arguments, display=("--headless",), errors=(), **options):
        """Runs a method of a script. It must pass, and print no errors but the given ones."""
        status, output = self.run_godot(
            *display, "-s", f"tests/{name}.gd", "--", case, *map(str, arguments), **options
        )
        self.assertEqual((status, "PASSED" in output), (0, True), output)
        for line in re.findall(r"^.*ERROR.*", output, re.MULTILINE):
            self.assertTrue(any(error in line for error in errors), output)
        return output
