"""Shows a problem in the viewport."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Context, Object
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .check import Problem
from .export import meters_per_unit
from .rig import is_armor

# Modifiers copy a face's attributes to each face that they make of it.
FACE_NUMBER = "broadside_face_number"


def enter_object_mode(context: Context) -> None:
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


def is_editable_mesh(obj: Object) -> bool:
    return obj.type == "MESH" and not obj.data.library and not obj.data.override_library


@contextmanager
def numbered_faces(objects: list[Object]) -> Iterator[None]:
    """Faces count from 1, so that a face made from nothing, which has 0, is told apart."""
    meshes = {obj.data for obj in objects if is_editable_mesh(obj) and obj.data.polygons}
    for mesh in meshes:
        numbers = mesh.attributes.new(FACE_NUMBER, "INT", "FACE")
        numbers.data.foreach_set("value", range(1, len(mesh.polygons) + 1))
        mesh.update()
    try:
        yield
    finally:
        for mesh in meshes:
            mesh.attributes.remove(mesh.attributes[FACE_NUMBER])


def nearest_faces(
    context: Context, objects: list[Object], points: list[Vector]
) -> list[tuple[Object, int]]:
    """For each point, an object and the face that its nearest face was made from, or else -1."""
    corners: list[Vector] = []
    polygons: list[list[int]] = []
    sources: list[tuple[Object, int]] = []
    with numbered_faces(objects):
        for instance in context.evaluated_depsgraph_get().object_instances:
            owner = (instance.parent if instance.is_instance else instance.object).original
            if instance.object.type != "MESH" or owner not in objects:
                continue
            mesh, first = instance.object.data, len(corners)
            numbers = None if instance.is_instance else mesh.attributes.get(FACE_NUMBER)
            corners += [instance.matrix_world @ vertex.co for vertex in mesh.vertices]
            for face in mesh.polygons:
                polygons.append([first + index for index in face.vertices])
                sources.append((owner, numbers.data[face.index].value - 1 if numbers else -1))
    tree = BVHTree.FromPolygons(corners, polygons)
    found = (tree.find_nearest(point)[2] for point in points)
    return [sources[index] for index in found if index is not None]


def named_objects(context: Context, names: list[str]) -> list[Object]:
    """An object of an instanced collection is not in the scene, so its instances stand for it."""
    return [
        obj for obj in context.view_layer.objects
        if obj.name in names or (
            obj.instance_collection and any(n in obj.instance_collection.all_objects for n in names)
        )
    ]


def select_faces(context: Context, faces: list[tuple[Object, int]]) -> None:
    # Edit Mode takes in every selected mesh, with whatever faces it last had selected.
    for mesh in {obj.data for obj in context.selected_objects if is_editable_mesh(obj)}:
        for elements in mesh.vertices, mesh.edges, mesh.polygons:
            elements.foreach_set("select", [False] * len(elements))
    for obj, index in faces:
        obj.data.polygons[index].select = True
    context.tool_settings.mesh_select_mode = (False, False, True)
    bpy.ops.object.mode_set(mode="EDIT")


def frame_selection(context: Context) -> None:
    if context.area and context.area.type == "VIEW_3D":
        context.space_data.shading.show_xray = True  # Most armor is inside the hull.
        region = next(region for region in context.area.regions if region.type == "WINDOW")
        with context.temp_override(region=region):
            bpy.ops.view3d.view_selected()


def select_problem(context: Context, problem: Problem) -> None:
    """Selects its faces if it has points on them, and otherwise its objects."""
    if not problem.objects and not problem.points_m:
        return
    enter_object_mode(context)
    scale = meters_per_unit(context.scene)
    points = [Vector((x, -z, y)) / scale for x, y, z in problem.points_m]
    objects = named_objects(context, problem.objects)
    faces = []
    if points:
        context.scene.cursor.location = points[0]
        armor = [obj for obj in context.view_layer.objects if obj.visible_get() and is_armor(obj)]
        faces = nearest_faces(context, objects or armor, points)
        objects = objects or [obj for obj, _ in faces]
    for obj in context.view_layer.objects:
        obj.select_set(obj in objects)
    faces = [(obj, index) for obj, index in faces if index >= 0 and obj.select_get()]
    if faces:
        context.view_layer.objects.active = faces[0][0]
        select_faces(context, faces)
    elif objects:
        context.view_layer.objects.active = objects[0]
    frame_selection(context)
