"""Turrets, muzzles and compartments, marked with the custom properties that the server reads."""

from collections.abc import Iterable
from dataclasses import dataclass

import bmesh
import bpy
from bpy.types import Depsgraph, Object
from mathutils import Vector

from .errors import InputError

MARKS = ("turret", "muzzle", "compartment")
KEYS = (*MARKS, "battery", "arc_deg", "traverse_dps", "elevation_deg", "is_armor")

# Bearings to port of the bow. A wing turret may rest pointing ahead or astern.
ARCS_DEG = {"FORE": (-150, 150), "AFT": (30, 330), "PORT": (-5, 185), "STARBOARD": (-185, 5)}

# A loose part is a barrel if it is at least this many times as long as it is wide.
BARREL_LENGTH_MIN_WIDTHS = 2


def turret_of(obj: Object) -> Object:
    """The object itself or its nearest ancestor that is a turret, or None."""
    while obj and not obj.get("turret"):
        obj = obj.parent
    return obj


def is_muzzle(obj: Object) -> bool:
    return obj.type == "EMPTY" and ("muzzle" in obj or obj.name.lower().startswith("muzzle"))


def muzzles_of(turret: Object) -> list[Object]:
    return [obj for obj in turret.children_recursive if is_muzzle(obj)]


def is_armor(obj: Object) -> bool:
    is_compartment = "compartment" in obj or obj.name.startswith("compartment_")
    return not is_compartment or bool(obj.get("is_armor"))


def parent_in_place(child: Object, parent: Object) -> None:
    world = child.matrix_world.copy()
    child.parent = parent
    child.matrix_parent_inverse = parent.matrix_world.inverted_safe()
    child.matrix_basis = world


def mark_turret(turret: Object, parts: Iterable[Object], battery: str, arc: str) -> None:
    descendants = turret.children_recursive
    parts = [part for part in parts if part != turret and part not in descendants]
    for part in parts:
        if part.get("turret") or turret in part.children_recursive:
            raise InputError(f'"{part.name}" cannot turn with "{turret.name}"; deselect it')
    for part in parts:
        if part.parent not in parts:
            parent_in_place(part, turret)
    # With no name of its own it takes the object's, so a duplicate is another turret.
    turret["turret"] = turret.get("turret") or True
    turret["battery"] = battery or "main"
    if arc in ARCS_DEG:
        turret["arc_deg"] = [float(bearing) for bearing in ARCS_DEG[arc]]
    else:
        turret.pop("arc_deg", None)


def mark_compartment(obj: Object, kind: str, is_also_armor: bool) -> None:
    obj["compartment"] = kind
    obj["is_armor"] = is_also_armor
    obj.display_type = "TEXTURED" if is_also_armor else "WIRE"


def clear_marks(obj: Object) -> None:
    if "compartment" in obj:
        obj.display_type = "TEXTURED"
    for key in KEYS:
        obj.pop(key, None)


def mean(points: list[Vector]) -> Vector:
    return sum(points, Vector()) / len(points)


def connected_groups(obj: Object, edges: Iterable[tuple[Vector, Vector]]) -> list[list[Vector]]:
    """In the world's frame. Edges join by position, since an imported mesh has split vertices."""
    neighbors: dict[tuple[float, ...], list[tuple[float, ...]]] = {}
    for edge in edges:
        a, b = (end.to_tuple(5) for end in edge)
        neighbors.setdefault(a, []).append(b)
        neighbors.setdefault(b, []).append(a)
    groups = []
    while neighbors:
        group, pending = [], [next(iter(neighbors))]
        while pending:
            point = pending.pop()
            if point in neighbors:
                group.append(obj.matrix_world @ Vector(point))
                pending += neighbors.pop(point)
        groups.append(group)
    return groups


def selected_centers(obj: Object) -> list[Vector]:
    """The middle of each connected group of the vertices that are selected in Edit Mode."""
    mesh = bmesh.from_edit_mesh(obj.data)
    edges = [(vertex.co, vertex.co) for vertex in mesh.verts if vertex.select]
    edges += [(edge.verts[0].co, edge.verts[1].co) for edge in mesh.edges if edge.select]
    return [mean(group) for group in connected_groups(obj, edges)]


@dataclass
class Barrel:
    end: Vector
    axis: Vector
    radius: float


def as_barrel(points: list[Vector], pivot: Vector) -> Barrel | None:
    center = mean(points)
    offsets = [point - center for point in points]
    axis = max(offsets, key=lambda offset: offset.length)
    for _ in range(20):  # Power iteration finds the direction in which the points spread most.
        axis = sum((offset * offset.dot(axis) for offset in offsets), Vector()).normalized()
    if axis.dot(center - pivot) < 0:
        axis = -axis
    along = [offset.dot(axis) for offset in offsets]
    radius = max(offset.cross(axis).length for offset in offsets)
    if max(along) - min(along) <= BARREL_LENGTH_MIN_WIDTHS * 2 * radius:
        return None
    return Barrel(center + axis * max(along), axis, radius)


def barrel_ends(objects: list[Object], pivot: Vector, depsgraph: Depsgraph) -> list[Vector]:
    """The outer end of each long loose part, with modifiers applied."""
    barrels = []
    for obj in objects:
        mesh = obj.evaluated_get(depsgraph).data
        corners = [vertex.co for vertex in mesh.vertices]
        edges = ((corners[edge.vertices[0]], corners[edge.vertices[1]]) for edge in mesh.edges)
        parts = (as_barrel(points, pivot) for points in connected_groups(obj, edges))
        barrels += [part for part in parts if part]
    # A barrel may be several tubes in line, of which only the outermost has the muzzle.
    kept: list[Barrel] = []
    for barrel in sorted(barrels, key=lambda each: -(each.end - pivot).dot(each.axis)):
        if all((barrel.end - other.end).cross(other.axis).length > other.radius for other in kept):
            kept.append(barrel)
    return sorted((barrel.end for barrel in kept), key=lambda end: end.to_tuple(3))


def add_muzzle(turret: Object, point: Vector) -> None:
    """Does nothing if the turret has a muzzle there."""
    same_within = 1e-3 * (point - turret.matrix_world.translation).length
    for muzzle in muzzles_of(turret):
        if (muzzle.matrix_world.translation - point).length <= same_within:
            return
    muzzle = bpy.data.objects.new("Muzzle", None)
    muzzle["muzzle"] = True
    muzzle.empty_display_type = "SPHERE"
    muzzle.empty_display_size = 30 * same_within
    turret.users_collection[0].objects.link(muzzle)
    muzzle.parent = turret
    muzzle.location = turret.matrix_world.inverted_safe() @ point
