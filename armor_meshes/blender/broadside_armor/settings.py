"""What the panels let a user choose.

Blender takes a class's properties from its annotations. They are given here as dictionaries, since
they are not types, and a type checker would refuse them.
"""

import json
import os
from pathlib import Path

import bpy
from bpy.props import (
    BoolProperty, CollectionProperty, EnumProperty, FloatProperty, IntProperty, StringProperty,
)
from bpy.types import AddonPreferences, Context, PropertyGroup

from .check import Problem
from .errors import InputError
from .selection import select_problem

# From 4.5, a path that may be relative to the .blend file must say so.
RELATIVE = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()

COMPARTMENT_KINDS = (
    "hull", "citadel", "magazine", "engine", "steering", "superstructure", "turret",
)


def absolute(path: str) -> str:
    return os.path.abspath(os.path.expanduser(bpy.path.abspath(path))) if path else ""


class Preferences(AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "program": StringProperty(
            name="Program", subtype="FILE_PATH",
            description="The broadside program. If this is empty, it is looked for on the PATH",
        ),
    }

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "program")


def program(context: Context) -> str:
    return absolute(context.preferences.addons[__package__].preferences.program) or "broadside"


class ShipFiles(PropertyGroup):
    """These are saved with the scene."""

    __annotations__ = {
        "ship_file": StringProperty(
            name="Ship File", subtype="FILE_PATH", options=RELATIVE,
            description="The .toml file. If this is empty, it is named after the .blend file",
        ),
        "content_dir": StringProperty(
            name="Content", subtype="DIR_PATH", options=RELATIVE,
            description="A content directory, if the ship fires shells of your own",
        ),
    }

    def ship_path(self) -> Path:
        if not bpy.data.filepath and not os.path.isabs(self.ship_file.removeprefix("//")):
            raise InputError("The ship is written beside the .blend file; save that first")
        if not self.ship_file:
            return Path(bpy.data.filepath).with_suffix(".toml")
        path = Path(absolute(self.ship_file))
        if path.suffix.lower() != ".toml":
            raise InputError(f'The ship file is "{path.name}"; end its name in .toml')
        return path

    def mesh_path(self) -> Path:
        """The suffix keeps it apart from a model of the same ship that is meant for drawing."""
        ship = self.ship_path()
        return ship.with_name(f"{ship.stem}_armor.glb")


class ListedProblem(PropertyGroup):
    """Its `name` is the message, which the list's filter searches."""

    __annotations__ = {"as_json": StringProperty()}

    def problem(self) -> Problem:
        return Problem(**json.loads(self.as_json))


def show_chosen_problem(state: "PanelState", context: Context) -> None:
    if problem := state.chosen_problem():
        select_problem(context, problem)


class PanelState(PropertyGroup):
    __annotations__ = {
        "plate_name": StringProperty(
            name="Name", default="Plate", description="The plate's name in reports and events",
        ),
        "thickness_mm": FloatProperty(
            name="mm", default=25, min=0, soft_max=700, step=100, precision=1,
            description="The thickness. Faces of 0 mm are no armor",
        ),
        "armor": EnumProperty(name="Kind", items=[
            ("homogeneous", "Homogeneous", "Equally tough throughout"),
            ("face_hardened", "Face-hardened", "Its hard face breaks shells, under detailed rules"),
        ]),
        "solid": BoolProperty(
            name="Solid",
            description="The faces form a closed slab, as Solidify makes, which counts only once",
        ),
        "battery": StringProperty(
            name="Battery", default="main", description="Its turrets aim and fire together",
        ),
        "arc": EnumProperty(name="Arc", items=[
            ("FORE", "Fore", "150° to each side of the bow"),
            ("AFT", "Aft", "150° to each side of the stern"),
            ("PORT", "Port", "From ahead to astern, on the port side"),
            ("STARBOARD", "Starboard", "From ahead to astern, on the starboard side"),
            ("FREE", "All Round", "It turns freely"),
        ]),
        "compartment": EnumProperty(
            name="Kind", items=[(kind, kind.title(), "") for kind in COMPARTMENT_KINDS],
        ),
        "is_armor": BoolProperty(
            name="Also Armor", default=True, description="Its faces are plates as well",
        ),
        "summary": StringProperty(),
        "problems": CollectionProperty(type=ListedProblem),
        "problem_index": IntProperty(name="Problem", update=show_chosen_problem),
    }

    def chosen_problem(self) -> Problem | None:
        is_listed = 0 <= self.problem_index < len(self.problems)
        return self.problems[self.problem_index].problem() if is_listed else None

    def list_problems(self, problems: list[Problem]) -> None:
        self.problems.clear()
        for problem in problems:
            listed = self.problems.add()
            listed.name = problem.message
            listed.as_json = json.dumps(vars(problem))


CLASSES = (Preferences, ShipFiles, ListedProblem, PanelState)
