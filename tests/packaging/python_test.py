"""The Python package's requirements, for the protoc that generated its messages."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Runs the real protoc, and gives its output the header of another version.
PROTOC = """#!/bin/sh
set -e
'{real}' "$@"
sed -i -e '/^# Protobuf Python Version/d' -e '2a {header}' '{package}/broadside/v1/broadside_pb2.py'
"""


class Requirements(unittest.TestCase):
    def requirements(self, header):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "proto", root / "proto")
        package = shutil.copytree(ROOT / "clients/python", root / "clients/python")
        protoc = root / "protoc"
        protoc.write_text(
            PROTOC.format(real=shutil.which("protoc"), header=header, package=package)
        )
        protoc.chmod(0o755)
        subprocess.run(
            [sys.executable, "setup.py", "--quiet", "egg_info"], cwd=package, check=True,
            env=os.environ | {"PATH": f"{root}:{os.environ['PATH']}"},
        )
        return (package / "broadside_client.egg-info/requires.txt").read_text().split()

    def test_the_runtime_is_as_new_as_protoc(self):
        header = "# Protobuf Python Version: 6.31.1"
        self.assertEqual(self.requirements(header), ["protobuf>=6.31.1"])

    def test_an_old_protoc_needs_only_the_runtime_of_3_21(self):
        self.assertEqual(self.requirements("#"), ["protobuf>=4.21"])


if __name__ == "__main__":
    unittest.main()
