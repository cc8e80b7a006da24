"""Runs scripts/operator_cases.py inside Blender."""

import tempfile
import unittest
from pathlib import Path

from blender_fixture import main, run_blender


class Operators(unittest.TestCase):
    def test_every_case_passes_in_blender(self):
        with tempfile.TemporaryDirectory() as directory:
            report = run_blender("operator_cases", Path(directory)).stderr
        self.assertRegex(report, r"Ran [1-9]\d* tests.*\s+OK")
        self.assertNotIn("Traceback", report)


if __name__ == "__main__":
    main()
