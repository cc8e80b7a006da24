"""Runs `broadside check`."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .errors import InputError

TIMEOUT_S = 300


@dataclass
class Problem:
    severity: str
    message: str
    objects: list[str] = field(default_factory=list)
    points_m: list[list[float]] = field(default_factory=list)  # In the ship's frame.


def read_problem(entry: Any, folder: Path) -> Problem:
    message = entry["message"].removeprefix(f"{folder}{os.sep}")  # The sidebar is narrow.
    # An error that stops the file from loading names its object only in the message.
    objects = entry["objects"] or re.findall(r'\b(?:object|muzzle|turret) "([^"]+)"', message)
    return Problem(entry["severity"], message, objects, entry["points_m"])


class Checker:
    def __init__(self, program: str, content_dir: str) -> None:
        found = shutil.which(program)
        if not found:
            raise InputError(f'"{program}" was not found; set Program in the add-on\'s preferences')
        self._command = [found, "check", "--json"]
        if content_dir:
            self._command += ["--content-dir", content_dir]

    def _run(self, file: Path, *options: Path | str) -> list[Problem]:
        try:
            run = subprocess.run(
                [*self._command, file, *options], stdin=subprocess.DEVNULL, capture_output=True,
                encoding="utf-8", errors="replace", timeout=TIMEOUT_S,
            )
        except subprocess.TimeoutExpired as error:
            raise InputError(f"The check took over {TIMEOUT_S} s; hide the fine detail") from error
        try:
            return [
                read_problem(each, file.parent)
                for target in json.loads(run.stdout)["targets"] for each in target["problems"]
            ]
        except (ValueError, KeyError, TypeError) as error:
            cause = run.stderr.strip() or "it may be older than this add-on"
            raise InputError(f"{self._command[0]} gave no report: {cause}") from error

    def problems(self, mesh_file: Path, ship_file: Path) -> list[Problem]:
        """Writes a starter ship file if there is none."""
        if not ship_file.exists():
            # A starter for a faulty mesh would hide its missing thicknesses behind placeholders.
            problems = self._run(mesh_file)
            if any(problem.severity == "error" for problem in problems):
                return problems
            return self._run(mesh_file, "--write-ship", ship_file)
        text = ship_file.read_text("utf-8-sig", errors="replace")
        named = re.search(r"""^\s*mesh\s*=\s*(["'])([^\\\n]*?)\1""", text, re.MULTILINE)
        if named and (ship_file.parent / named[2]).resolve() != mesh_file.resolve():
            fix = f'write mesh = "{mesh_file.name}" in it'
            return [Problem("error", f"{ship_file.name} names another mesh; {fix}")]
        return self._run(ship_file)
