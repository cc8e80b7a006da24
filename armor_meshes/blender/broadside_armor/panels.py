"""The Broadside tab of the viewport's sidebar."""

import textwrap

import bpy
from bpy.types import Context, Panel, UILayout, UIList

from . import plates, rig
from .operators import counted
from .settings import ListedProblem

# Labels do not wrap by themselves. These are at an interface scale of 1.
LETTER_WIDTH_PX = 6.5
MARGINS_PX = 55


class Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Broadside"


def draw_settings(layout: UILayout, owner: object, *names: str) -> None:
    column = layout.column()
    column.use_property_split = True
    column.use_property_decorate = False
    for name in names:
        column.prop(owner, name)


class BROADSIDE_UL_problems(UIList):
    def draw_item(
        self, context: Context, layout: UILayout, data: object, item: ListedProblem, icon: int,
        active_data: object, active_property: str,
    ) -> None:
        is_error = item.problem().severity == "error"
        layout.label(text=item.name, icon="CANCEL" if is_error else "ERROR", translate=False)


class BROADSIDE_PT_ship(Sidebar, Panel):
    bl_label = "Ship"

    def draw(self, context: Context) -> None:
        layout, state = self.layout, context.window_manager.broadside
        draw_settings(layout, context.scene.broadside, "ship_file", "content_dir")
        layout.operator("broadside.export_and_check", icon="EXPORT")
        if state.summary:
            layout.label(text=state.summary, translate=False)
        if problem := state.chosen_problem():
            layout.template_list(
                "BROADSIDE_UL_problems", "", state, "problems", state, "problem_index", rows=3
            )
            width_px = context.region.width / context.preferences.system.ui_scale - MARGINS_PX
            column = layout.box().column(align=True)
            for line in textwrap.wrap(problem.message, max(10, int(width_px / LETTER_WIDTH_PX))):
                column.label(text=line, translate=False)


class BROADSIDE_PT_plates(Sidebar, Panel):
    bl_label = "Plates"

    def draw(self, context: Context) -> None:
        state = context.window_manager.broadside
        draw_settings(self.layout, state, "plate_name", "thickness_mm", "armor", "solid")
        self.layout.operator("broadside.set_plate", icon="MATERIAL")


class BROADSIDE_PT_legend(Sidebar, Panel):
    bl_label = "Colors"
    bl_parent_id = "BROADSIDE_PT_plates"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        used = [each for each in bpy.data.materials if each.users and plates.is_plate(each)]
        column = self.layout.column(align=True)
        for material in sorted(used, key=lambda each: -each["thickness_mm"]):
            notes = [", face-hardened"] if material.get("armor") == "face_hardened" else []
            notes += [", solid"] if material.get("solid") else []
            row = column.split(factor=0.15)
            row.prop(material, "diffuse_color", text="")
            row.label(text=material.name + "".join(notes), translate=False)


class BROADSIDE_PT_turrets(Sidebar, Panel):
    bl_label = "Turrets"

    def draw(self, context: Context) -> None:
        draw_settings(self.layout, context.window_manager.broadside, "battery", "arc")
        row = self.layout.row(align=True)
        row.operator("broadside.mark_turret")
        row.operator("broadside.add_muzzles")
        if turret := rig.turret_of(context.active_object):
            box = self.layout.box()
            muzzles = counted(len(rig.muzzles_of(turret)), "muzzle")
            box.label(text=f"{turret.name}: {muzzles}", translate=False)
            if "battery" in turret:
                draw_settings(box, turret, '["battery"]')
            if "arc_deg" in turret:
                draw_settings(box, turret, '["arc_deg"]')


class BROADSIDE_PT_compartments(Sidebar, Panel):
    bl_label = "Compartments"

    def draw(self, context: Context) -> None:
        draw_settings(self.layout, context.window_manager.broadside, "compartment", "is_armor")
        self.layout.operator("broadside.mark_compartment")
        self.layout.operator("broadside.clear_marks")
        obj = context.active_object
        if obj and "compartment" in obj:
            note = ", also armor" if rig.is_armor(obj) else ""
            self.layout.box().label(text=f"{obj.name}: {obj['compartment']}{note}", translate=False)


CLASSES = (
    BROADSIDE_UL_problems, BROADSIDE_PT_ship, BROADSIDE_PT_plates, BROADSIDE_PT_legend,
    BROADSIDE_PT_turrets, BROADSIDE_PT_compartments,
)
