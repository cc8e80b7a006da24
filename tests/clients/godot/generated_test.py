"""The add-on's generated files are those of today's schema. This needs no Godot."""

import subprocess
import sys
import unittest
from pathlib import Path

GENERATOR = Path(__file__).resolve().parents[3] / "clients/godot/tools/generate_gdscript.py"


class Generated(unittest.TestCase):
    def test_the_files_are_up_to_date(self):
        run = subprocess.run([sys.executable, GENERATOR, "--check"], capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)


if __name__ == "__main__":
    unittest.main()
