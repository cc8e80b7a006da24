"""Plates, which are materials that have a thickness."""

import math
import re
from collections.abc import Mapping
from typing import Any

import bmesh
import bpy
from bpy.types import Material, Object

KEYS = ("thickness_mm", "armor", "solid", "quality", "detailed_quality")

# The viridis scale of `broadside export`: a thickness in mm, and its color in sRGB.
COLOR_STOPS = (
    (10, (68, 1, 84)),
    (25, (59, 82, 139)),
    (75, (33, 145, 140)),
    (200, (94, 201, 98)),
    (500, (253, 231, 37)),
)


def linear_from_srgb(level: float) -> float:
    share = level / 255
    return share / 12.92 if share <= 0.04045 else math.pow((share + 0.055) / 1.055, 2.4)


def color_of(thickness_mm: float) -> tuple[float, ...]:
    for (thin_mm, dark), (thick_mm, light) in zip(COLOR_STOPS, COLOR_STOPS[1:]):
        if thickness_mm <= thick_mm:
            break
    share = min(1, math.log(max(1, thickness_mm / thin_mm)) / math.log(thick_mm / thin_mm))
    return (*(linear_from_srgb(a + share * (b - a)) for a, b in zip(dark, light)), 1)


def is_plate(owner: Any) -> bool:
    return isinstance(owner.get("thickness_mm"), (int, float))


def figures_of(owner: Any) -> dict[str, Any]:
    return {key: owner[key] for key in KEYS if key in owner}


def plate_material(name: str, figures: Mapping[str, Any]) -> Material:
    """An existing material is never changed, since other faces have it."""
    # Blender would cut a name of more than 63 bytes at its end, where the thickness is.
    name = name.encode()[:44].decode(errors="ignore")
    name = f"{name} {figures['thickness_mm']:g}mm".strip()
    for material in bpy.data.materials:
        if re.sub(r"\.\d{3,}$", "", material.name) == name and figures_of(material) == figures:
            return material
    material = bpy.data.materials.new(name)
    for key, value in figures.items():
        material[key] = value
    material.diffuse_color = color_of(figures["thickness_mm"])
    for node in material.node_tree.nodes if material.node_tree else ():
        if node.type == "BSDF_PRINCIPLED":
            node.inputs["Base Color"].default_value = material.diffuse_color
    return material


def assign(obj: Object, material: Material, faces: list[int]) -> None:
    slots = [slot.material for slot in obj.material_slots]
    if not slots and len(faces) < len(obj.data.polygons):
        # The other faces use the first slot, and must not become this plate.
        obj.data.materials.append(None)
        slots.append(None)
    if material not in slots:
        obj.data.materials.append(material)
        slots.append(material)
    slot = slots.index(material)
    for index in faces:
        obj.data.polygons[index].material_index = slot


def move_thickness_to_material(obj: Object) -> None:
    """The thickness of an object or its mesh would override that of every material."""
    owners = [owner for owner in (obj, obj.data) if is_plate(owner)]
    if not owners:
        return
    material = plate_material(obj.name, figures_of(owners[0]))
    if is_plate(obj) and obj.data.users > 1:
        obj.data = obj.data.copy()  # The other users of the mesh may have other thicknesses.
    assign(obj, material, list(range(len(obj.data.polygons))))
    for owner in obj, obj.data:
        for key in figures_of(owner):
            del owner[key]


def chosen_faces(obj: Object) -> list[int]:
    """The selected faces in Edit Mode, and otherwise all."""
    if obj.mode != "EDIT":
        return list(range(len(obj.data.polygons)))
    return [index for index, face in enumerate(bmesh.from_edit_mesh(obj.data).faces) if face.select]


def set_plate(obj: Object, faces: list[int], material: Material) -> None:
    move_thickness_to_material(obj)
    assign(obj, material, faces)
    obj.data.update()
