"""Makes one light cruiser twice: by hand as a mesh alone, and through the add-on as a ship."""

import json
import math
import os
from pathlib import Path

import bpy

import artist
from artist import add, box, cylinder, duplicate, press, select, select_faces, sheet

STATIONS = [(-85, 0.3), (-70, 4), (-45, 8.5), (0, 9), (45, 8.5), (70, 6), (85, 2)]
TURRETS = {"A": ((0, -40, 6), 0), "B": ((0, -31, 9.2), 0), "Y": ((0, 38, 6), math.pi)}

# A plate's name and thickness, its objects, and its faces if it does not have them all.
PLATES = [
    ("Hull", 16, ["Hull"], None),
    ("Belt", 127, ["Belt"], None),
    ("Lower belt", 76, ["Belt"], [1]),
    ("Deck", 51, ["Deck"], None),
    ("Bottom", 13, ["Inner bottom"], None),
    ("Bridge", 10, ["Bridge"], None),
    ("Turret side", 76, ["A"], None),
    ("Turret face", 165, ["A"], [2]),
    ("Barrel", 50, ["Barrels A"], None),
    ("Barbette", 152, [f"Barbette {name}" for name in TURRETS], None),
]
COMPARTMENTS = {
    "hull": ["Hold"], "magazine": ["Fore magazine", "Aft magazine"], "engine": ["Engine"],
    "steering": ["Steering"], "superstructure": ["Inside bridge"],
    "turret": [f"Inside {name}" for name in TURRETS],
}


def mirrored(obj):
    obj.modifiers.new("Mirror", "MIRROR")
    return obj


def model_hull():
    corners = [
        corner for y, beam in STATIONS
        for corner in ((0, y, -6), (0.8 * beam, y, -6), (beam, y, -3), (beam, y, 5.5), (0, y, 5.5))
    ]
    last = len(corners) - 5
    faces = [(i, i + 1, i + 6, i + 5) for i in range(last) if i % 5 < 4]
    hull = mirrored(sheet("Hull", corners, [*faces, (4, 3, 2, 1, 0), range(last, last + 5)]))
    duplicate(hull, "Hold")
    strakes = [(8, y, z) for y in (-44, 44) for z in (-3, -1, 2)]
    belt = mirrored(sheet("Belt", strakes, [(1, 4, 5, 2), (0, 3, 4, 1)]))
    belt.modifiers.new("Solidify", "SOLIDIFY").thickness = 0.127
    mirrored(sheet("Deck", [(0, -44, 2), (8, -44, 2), (8, 44, 2), (0, 44, 2)]))
    sheet("Inner bottom", [(-8, -44, -3), (8, -44, -3), (8, 44, -3), (-8, 44, -3)])
    fore = sheet("Bulkhead", [(-8, 0, -3), (8, 0, -3), (8, 0, 2), (-8, 0, 2)], location=(0, -44, 0))
    aft = duplicate(fore)
    aft.location.y = 44
    fore["thickness_mm"], aft["thickness_mm"] = 127, 95
    box("Bridge", (-5, -25, 5.5), (5, 25, 13))
    box("Inside bridge", (-5, -25, 5.5), (5, 25, 13))
    box("Fore magazine", (-8, -44, -3), (8, -25, 2))
    box("Engine", (-8, -25, -3), (8, 25, 2))
    box("Aft magazine", (-8, 25, -3), (8, 44, 2))
    box("Steering", (-2, 72, -2), (2, 80, 1))


def model_turrets():
    """Linked duplicates, with no parents and no muzzles."""
    house = box("A", (-3.5, -4, 0), (3.5, 4, 3))
    barrels = cylinder("Barrels A", 0.2, 7, (0, 0, 0))
    array = barrels.modifiers.new("Array", "ARRAY")
    array.count, array.use_relative_offset, array.use_constant_offset = 3, False, True
    array.constant_offset_displace = (1.5, 0, 0)
    for name, ((x, y, z), yaw) in TURRETS.items():
        if name != "A":
            house, barrels = duplicate(house, name), duplicate(barrels, f"Barrels {name}")
        for obj in house, box(f"Inside {name}", (-3.5, -4, 0), (3.5, 4, 3)):
            obj.location, obj.rotation_euler = (x, y, z), (0, 0, yaw)
        barrels.location = (-1.5 * math.cos(yaw), y - 7.5 * math.cos(yaw), z + 1.5)
        barrels.rotation_euler = (math.pi / 2, 0, yaw)
        cylinder(f"Barbette {name}", 3, z - 2, (x, y, (z + 2) / 2))


def model():
    artist.new_scene()
    model_hull()
    model_turrets()
    tubs = bpy.data.collections.new("Gun tub")
    box("Tub", (-1, -1, 0), (1, 1, 1.2), collection=tubs)["thickness_mm"] = 10
    for place in [(x, y, 5.5) for x in (-7, 7) for y in (-10, 10)]:
        instance = add("Gun tub", location=place)
        instance.instance_type, instance.instance_collection = "COLLECTION", tubs
    blueprint = sheet("Blueprint", [(0, -95, -10), (0, 95, -10), (0, 95, 40), (0, -95, 40)])
    old_belt = mirrored(sheet("Old belt", [(9, -40, -3), (9, 40, -3), (9, 40, 2), (9, -40, 2)]))
    old_belt["thickness_mm"] = 200
    bpy.ops.object.camera_add()
    bpy.ops.object.light_add(type="SUN")
    for obj in blueprint, old_belt:
        obj.hide_set(True)


def export_by_hand():
    for plate, thickness_mm, names, faces in PLATES:
        material = bpy.data.materials.new(f"{plate} {thickness_mm}mm")
        for mesh in (bpy.data.objects[name].data for name in names):
            mesh.materials.append(material)
            for index in faces or ():
                mesh.polygons[index].material_index = len(mesh.materials) - 1
    bpy.ops.export_scene.gltf(
        filepath=os.path.abspath("content/ships/by_hand.glb"), use_visible=True,
        export_extras=True, export_apply=True,
    )


def mark_with_add_on():
    for plate, thickness_mm, names, faces in PLATES:
        select_faces(*names, *faces) if faces else select(*names)
        press("set_plate", plate_name=plate, thickness_mm=thickness_mm, solid=names == ["Belt"])
    for kind, names in COMPARTMENTS.items():
        select(*names)
        press("mark_compartment", compartment=kind, is_armor=False)
    for name in TURRETS:
        select(f"Barrels {name}", f"Inside {name}", name)
        press("mark_turret", arc="AFT" if name == "Y" else "FORE")
    select(*(f"Barrels {name}" for name in TURRETS))
    press("add_muzzles")


def problems_and_selections():
    found = []
    for index, problem in enumerate(artist.export_and_check()):
        artist.panel().problem_index = index
        found.append({**vars(problem), "selection": artist.selection()})
    return found


if __name__ == "__main__":
    artist.install_add_on()
    model()
    export_by_hand()
    model()
    mark_with_add_on()
    artist.save("content/ships/cruiser.blend")
    reports = {"good": problems_and_selections()}

    # The mistakes go to another ship file.
    artist.save("mistakes/cruiser.blend")
    artist.export_and_check()
    bpy.data.objects["Belt"].modifiers["Mirror"].show_viewport = False
    reports["half a belt"] = problems_and_selections()
    bpy.data.objects["Belt"].modifiers["Mirror"].show_viewport = True
    select("Barrels B")
    bpy.ops.object.parent_clear(type="CLEAR_KEEP_TRANSFORM")
    reports["barrels left behind"] = problems_and_selections()
    select_faces("Engine", 5)
    bpy.ops.mesh.delete(type="FACE")
    reports["open compartment"] = problems_and_selections()
    Path("reports.json").write_text(json.dumps(reports))
