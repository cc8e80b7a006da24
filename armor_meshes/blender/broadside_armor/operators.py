"""The buttons. Each takes its settings from the panel."""

import bpy
from bpy.types import Context, Object, Operator
from mathutils import Vector

from . import plates, rig, settings
from .check import Checker, Problem
from .errors import InputError
from .export import export_mesh
from .selection import enter_object_mode, is_editable_mesh


class Button:
    """Blender refuses an operator that is derived from another, so this is a mix-in."""

    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Context, state: settings.PanelState) -> str:
        """Returns what to tell the user."""
        raise NotImplementedError

    def execute(self: Operator, context: Context) -> set[str]:
        try:
            self.report({"INFO"}, self.run(context, context.window_manager.broadside))
        except (InputError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def chosen_objects(context: Context) -> list[Object]:
    return list(context.objects_in_mode if context.mode != "OBJECT" else context.selected_objects)


class SetPlate(Button, Operator):
    """Make the selected faces this plate. In Object Mode, all faces of the selected objects"""

    bl_idname = "broadside.set_plate"
    bl_label = "Set Plate"

    def run(self, context: Context, state: settings.PanelState) -> str:
        meshes = filter(is_editable_mesh, chosen_objects(context))
        chosen = {obj: faces for obj in meshes if (faces := plates.chosen_faces(obj))}
        if not chosen:
            raise InputError("No faces are selected; select faces, or mesh objects")
        figures = {"thickness_mm": round(state.thickness_mm, 3), "armor": state.armor}
        if state.solid:
            figures["solid"] = True
        material = plates.plate_material(state.plate_name, figures)
        was_editing = context.mode == "EDIT_MESH"
        enter_object_mode(context)
        for obj, faces in chosen.items():
            plates.set_plate(obj, faces, material)
        if was_editing:
            bpy.ops.object.mode_set(mode="EDIT")
        return f"{material.name}: {counted(sum(map(len, chosen.values())), 'face')}"


class MarkTurret(Button, Operator):
    """Make the active object a turret that turns about its origin, with the other selected ones"""

    bl_idname = "broadside.mark_turret"
    bl_label = "Mark Turret"

    def run(self, context: Context, state: settings.PanelState) -> str:
        turret = context.active_object
        if turret not in context.selected_objects:
            raise InputError("No object is active; select the turret's parts, and the turret last")
        rig.mark_turret(turret, context.selected_objects, state.battery, state.arc)
        return f"{turret.name} turns with {counted(len(turret.children_recursive), 'other object')}"


class AddMuzzles(Button, Operator):
    """Put a muzzle at the end of each selected barrel. In Edit Mode, at each selected ring"""

    bl_idname = "broadside.add_muzzles"
    bl_label = "Add Muzzles"

    def run(self, context: Context, state: settings.PanelState) -> str:
        parts: dict[Object, list[Object]] = {}
        for obj in chosen_objects(context):
            if not (turret := rig.turret_of(obj)):
                raise InputError(f'"{obj.name}" is no part of a turret; use Mark Turret first')
            parts.setdefault(turret, []).append(obj)
        count = 0
        for turret, objects in parts.items():
            for empty in (obj for obj in objects if obj.type == "EMPTY" and obj != turret):
                empty["muzzle"] = True
                count += 1
            for point in self.places(context, turret, objects):
                rig.add_muzzle(turret, point)
                count += 1
        if not count:
            raise InputError("No barrel is selected; select one, or the vertices at its end")
        return counted(count, "muzzle")

    @staticmethod
    def places(context: Context, turret: Object, objects: list[Object]) -> list[Vector]:
        meshes = [obj for obj in objects if obj.type == "MESH"]
        if context.mode == "EDIT_MESH":
            return [point for obj in meshes for point in rig.selected_centers(obj)]
        depsgraph = context.evaluated_depsgraph_get()
        return rig.barrel_ends(meshes, turret.matrix_world.translation, depsgraph)


class MarkCompartment(Button, Operator):
    """Make each selected object a compartment, in which shells do damage. It must be closed"""

    bl_idname = "broadside.mark_compartment"
    bl_label = "Mark Compartment"

    def run(self, context: Context, state: settings.PanelState) -> str:
        objects = [obj for obj in chosen_objects(context) if obj.type == "MESH"]
        if not objects:
            raise InputError("No mesh object is selected; select a closed one")
        for obj in objects:
            rig.mark_compartment(obj, state.compartment, state.is_armor)
        return counted(len(objects), "compartment")


class ClearMarks(Button, Operator):
    """Remove the turret and compartment marks of the selected objects"""

    bl_idname = "broadside.clear_marks"
    bl_label = "Clear Marks"

    def run(self, context: Context, state: settings.PanelState) -> str:
        objects = chosen_objects(context)
        for obj in objects:
            rig.clear_marks(obj)
        return f"Cleared {counted(len(objects), 'object')}"


def hidden_marks(context: Context) -> list[Problem]:
    """The server cannot know what was left out."""
    hidden = [obj for obj in context.view_layer.objects if not obj.visible_get()]
    return [
        Problem("warning", f'the {mark} "{obj.name}" is hidden, so it was left out; show it')
        for obj in hidden for mark in rig.MARKS if obj.get(mark)
    ]


class ExportAndCheck(Button, Operator):
    """Export the visible objects, start a ship file if there is none, and list the problems"""

    bl_idname = "broadside.export_and_check"
    bl_label = "Export and Check"

    def run(self, context: Context, state: settings.PanelState) -> str:
        state.summary = ""
        state.list_problems([])
        files = context.scene.broadside
        ship_file, mesh_file = files.ship_path(), files.mesh_path()
        checker = Checker(settings.program(context), settings.absolute(files.content_dir))
        enter_object_mode(context)
        export_mesh(context.scene, mesh_file)
        problems = checker.problems(mesh_file, ship_file) + hidden_marks(context)
        errors = sum(problem.severity == "error" for problem in problems)
        found = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
        checked = ship_file if ship_file.exists() else mesh_file
        summary = f"{checked.name}: {found if problems else 'no problems'}"
        state.summary = summary
        state.list_problems(problems)
        state.problem_index = 0  # This selects the first.
        return summary


CLASSES = (SetPlate, MarkTurret, AddMuzzles, MarkCompartment, ClearMarks, ExportAndCheck)
