"""Installs the client into a directory as a user would, from a copy that has nothing generated."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

site = sys.argv[1]
shutil.rmtree(site, ignore_errors=True)
with tempfile.TemporaryDirectory() as copy:
    generated = shutil.ignore_patterns("build", "*.egg-info", "*_pb2.*")
    for part in "proto", "clients/python":
        shutil.copytree(ROOT / part, Path(copy, part), ignore=generated)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", site]
    subprocess.run([*pip, f"{copy}/clients/python"], check=True)
