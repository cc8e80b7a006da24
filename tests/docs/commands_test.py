"""Runs the commands that the manual shows, a page at a time, in the order of the page.

They are changed only so that servers keep to free ports on loopback, and that long runs are short.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import unittest

from manual import PAGES, ROOT, blocks_of
from program_fixture import PROGRAM, TIMEOUT_S, ProgramTest, environment

# These install or build, or need Docker or a cluster. Only the files that they name are checked.
NOT_RUN = re.compile(
    r"(\w+=\S+ )*(scripts/|armor_meshes/|(sudo|cmake|ctest|npm|pip|docker|kubectl) )"
)
SOURCE = re.compile(r"(?<![\w/])(?:scripts|docker|armor_meshes|examples|clients)/[\w/.-]+")

SHORTER = [
    (r" --(seconds|ramp-s) \d+(?=.*--connect)|(--connect .*?)( --(seconds|ramp-s) \d+)+", r"\2"),
    (r"broadside (bots|demo)", r"broadside \1 --seconds 3"),
    (r"--clients \d{3,}", "--clients 24"),
    (r"--matches \d\d+", "--matches 1"),
    (r"--shots \d+", "--shots 100"),
    (r"--ack-p99-ms-max \d+", "--ack-p99-ms-max 60000"),
    (r"0\.0\.0\.0", "127.0.0.1"),
    (r"^python (\S+)", rf"{sys.executable} \1 --port 7400"),
    (r"player\.py", "player.py --seconds 2"),
]


class Reader(ProgramTest):
    def setUp(self):
        super().setUp()
        for folder in "examples", "clients", "armor_meshes":
            (self.directory / folder).symlink_to(ROOT / folder)
        (self.directory / "build").symlink_to(os.path.dirname(PROGRAM))
        self.port = self.lasting_port()
        self.variables = environment({
            "PATH": f"{os.path.dirname(PROGRAM)}:{os.environ['PATH']}",
            "BROADSIDE_NETWORK_PORT": str(self.port), "BROADSIDE_WEB_PORT": "0",
            "BROADSIDE_ADMIN_PORT": "0", "BROADSIDE_DRAIN_S": "0",
        })
        self.server = None
        self.addCleanup(self.stop_server)

    def start(self, line, **options):
        return subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", line], cwd=self.directory, env=self.variables,
            text=True, stdout=subprocess.PIPE, start_new_session=True, **options,
        )

    def stop_server(self):
        if self.server:
            os.killpg(self.server.pid, signal.SIGTERM)
            self.server.communicate(timeout=TIMEOUT_S)
        self.server = None

    def start_server(self, line):
        self.stop_server()
        self.server = self.start(line, stderr=subprocess.DEVNULL)
        self.assertIn("listening on", self.server.stdout.readline(), line)

    def run_line(self, line):
        line = re.sub(r"(^|\s)#.*", "", line).strip()
        if not line or NOT_RUN.match(line):
            for file in SOURCE.findall(line):
                self.assertTrue((ROOT / file).exists(), line)
            return ""
        for pattern, replacement in SHORTER:
            line = re.sub(pattern, replacement, line)
        line = line.replace("7400", str(self.port))
        if line.endswith("&"):
            return self.start_server(line[:-1])
        if exported := re.match(r"export (\w+)=(.*)", line):
            self.variables[exported[1]] = self.run_line("echo " + exported[2]).strip()
            return ""
        with self.start(line, stderr=subprocess.PIPE) as process:
            try:
                output, messages = process.communicate(timeout=2 * TIMEOUT_S)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise
        self.assertEqual(process.returncode, 0, f"{line}\n{output}{messages}")
        return output

    def prepare(self, name):
        """What a page takes its reader to have already."""
        if name == "blender.md":
            # The tests of the add-on follow the steps that are taken in Blender.
            self.run_line("broadside export fletcher ship_armor.glb --compartments")
            self.run_line("broadside check ship_armor.glb --write-ship ship.toml")
        elif name == "check.md":
            self.run_line("broadside export fletcher hull.glb")
            self.write("my_ship.toml", "mesh = 'hull.glb'")
            shutil.copy(self.directory / "content/maps/pond.toml", self.directory / "my_map.toml")
        elif name == "recordings.md":
            self.run_line("broadside duel fletcher fletcher --matches 1 --data-dir data")

    def read(self, page):
        self.prepare(page.name)
        for language, text in blocks_of(page):
            if language == "sh":
                for line in text.splitlines():
                    self.run_line(line)
            elif language == "text" and text.startswith("$ "):
                line, _, shown = text[2:].partition("\n")
                self.assertEqual(self.run_line(line), shown)


for each in PAGES:
    name = re.sub(r"\W", "_", str(each.relative_to(ROOT)))
    if any(language == "sh" for language, _ in blocks_of(each)):
        setattr(Reader, f"test_{name}", lambda self, page=each: self.read(page))

if __name__ == "__main__":
    unittest.main()
