"""What an artist does with the mouse."""

import os

import bmesh
import bpy

BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def install_add_on():
    bpy.ops.preferences.addon_install(filepath=os.path.abspath("broadside_armor.zip"))
    bpy.ops.preferences.addon_enable(module="broadside_armor")


def new_scene():
    bpy.ops.wm.read_homefile(use_empty=True)


def save(path):
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath(path))


def add(name, data=None, location=(0, 0, 0), collection=None):
    obj = bpy.data.objects.new(name, data)
    obj.location = location
    (collection or bpy.context.scene.collection).objects.link(obj)
    return obj


def sheet(name, corners, faces=((0, 1, 2, 3),), **placing):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(corners, [], faces)
    return add(name, mesh, **placing)


def box(name, low, high, **placing):
    xs, ys, zs = zip(low, high)
    return sheet(name, [(x, y, z) for x in xs for y in ys for z in zs], BOX_FACES, **placing)


def cylinder(name, radius, depth, location, rotation=(0, 0, 0)):
    bpy.ops.mesh.primitive_cylinder_add(
        vertices=16, radius=radius, depth=depth, location=location, rotation=rotation
    )
    bpy.context.object.name = name
    return bpy.context.object


def duplicate(obj, name=None):
    """A linked duplicate, which shares its mesh."""
    copy = obj.copy()
    copy.name = name or copy.name
    bpy.context.scene.collection.objects.link(copy)
    return copy


def select(*names):
    """The last becomes the active object."""
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj.name in names)
    bpy.context.view_layer.objects.active = bpy.data.objects[names[-1]] if names else None


def select_faces(name, *indices):
    select(name)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_mode(type="FACE")
    bpy.ops.mesh.select_all(action="DESELECT")
    for index, face in enumerate(bmesh.from_edit_mesh(bpy.context.object.data).faces):
        if index in indices:
            face.select_set(True)


def selection():
    """Each selected object's name, with its selected faces if it is in Edit Mode."""
    return {
        obj.name: [i for i, face in enumerate(bmesh.from_edit_mesh(obj.data).faces) if face.select]
        if obj.mode == "EDIT" else None
        for obj in bpy.context.selected_objects
    }


def panel():
    return bpy.context.window_manager.broadside


def press(button, **settings):
    for name, value in settings.items():
        setattr(panel(), name, value)
    assert getattr(bpy.ops.broadside, button)() == {"FINISHED"}


def export_and_check():
    press("export_and_check")
    return [listed.problem() for listed in panel().problems]
