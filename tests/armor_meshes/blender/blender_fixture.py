"""Real Blender, with preferences of its own and the add-on's zip file to install."""

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from program_fixture import PROGRAM

HERE = Path(__file__).resolve().parent
ADD_ON = HERE.parents[2] / "armor_meshes/blender/broadside_armor"
BLENDER = os.environ.get("BROADSIDE_BLENDER") or shutil.which("blender")
SKIPPED = 77
TIMEOUT_S = 300


def main():
    if not BLENDER:
        print("Blender was not found. Install blender and python3-numpy, or set BROADSIDE_BLENDER.")
        sys.exit(1 if os.environ.get("BROADSIDE_REQUIRE_TOOLS") == "1" else SKIPPED)
    unittest.main()


def run_blender(script, directory):
    """Runs a file of scripts/ in a directory, and fails if it raises."""
    archive = directory / "broadside_armor.zip"
    subprocess.run([sys.executable, "-m", "zipfile", "-c", archive, ADD_ON], check=True)
    (directory / "blender").mkdir(exist_ok=True)
    # Debian's Blender takes its Python library from the first python3 on the PATH.
    folders = os.path.dirname(PROGRAM), os.path.dirname(sys.executable), os.environ["PATH"]
    variables = {
        **os.environ, "BLENDER_USER_RESOURCES": str(directory / "blender"),
        "PATH": os.pathsep.join(folders),
    }
    start = (
        "import runpy, sys; sys.dont_write_bytecode = True; "
        f"sys.path.append({str(HERE / 'scripts')!r}); "
        f"runpy.run_module({script!r}, run_name='__main__', alter_sys=True)"
    )
    run = subprocess.run(
        [BLENDER, "--background", "--factory-startup", "--python-exit-code", "1", "--python-expr",
         start], cwd=directory, env=variables, text=True, capture_output=True, timeout=TIMEOUT_S,
    )
    assert run.returncode == 0, run.stdout[-2000:] + run.stderr
    return run
