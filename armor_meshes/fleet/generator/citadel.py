"""The citadel. It is lofted through the hull's own cuts, so that the two join exactly."""

import math
from itertools import pairwise

from description import Ship, Strake
from hull import Loft, by_room, levels_m
from model import Compartment, Model
from shapes import (Point, Section, Triangle, bulkhead, closed_loft, deck, flipped, point, sides,
                    wings)


def x_at(section: Section, y_m: float) -> float:
    for low, high in pairwise(section):
        if low.y <= y_m <= high.y:
            return low.x + (high.x - low.x) * (y_m - low.y) / (high.y - low.y)
    raise ValueError(f"at z = {section[0].z} m, the citadel's y = {y_m} m is outside the hull")


def inset_m(strake: Strake, height_m: float) -> float:
    return height_m * math.tan(math.radians(strake.lean_deg))


def shelf_edge(ship: Ship, hull: Section) -> Point:
    return hull[levels_m(ship).index(ship.citadel.shelf.down_to_m)]


def citadel_section(ship: Ship, hull: Section) -> Section:
    citadel = ship.citadel
    wall = [Point(0, citadel.roof_m, hull[0].z)]
    for strake in citadel.wall:
        top = wall[0]
        foot_m = strake.down_to_m
        wall.insert(0, Point(top.x - inset_m(strake, top.y - foot_m), foot_m, top.z))

    heights = [corner.y for corner in (*wall, *hull) if wall[0].y <= corner.y <= wall[-1].y]
    room_m = min(x_at(hull, y_m) - x_at(wall, y_m) for y_m in heights) - citadel.clearance_m
    edge = shelf_edge(ship, hull)
    shift_m = min(room_m, edge.x + inset_m(citadel.shelf, citadel.roof_m - edge.y))
    return [point(corner.x + shift_m, corner.y, corner.z) for corner in wall]


def end_bulkhead(box: Section, hull: Section) -> list[Triangle]:
    """It runs on to the ship's sides, or shells from ahead would get in behind an outer belt."""
    skin = [corner for corner in hull if box[0].y <= corner.y <= box[-1].y]
    return bulkhead(box) + wings(box, skin)


def add_citadel(model: Model, ship: Ship, hull: Loft) -> None:
    citadel = ship.citadel
    box = {z_m: citadel_section(ship, section) for z_m, section in hull.items()
           if citadel.from_m <= z_m <= citadel.to_m}
    shelf: Loft = {z_m: [shelf_edge(ship, hull[z_m]), box[z_m][-1]] for z_m in box}
    heights = [corner.y for corner in box[citadel.from_m]]

    for room, sections in by_room(ship, box):
        faces = [(strake.plate, sides(sections, row))
                 for row, strake in enumerate(reversed(citadel.wall))]
        faces += [(plate, deck(sections, heights.index(y_m)))
                  for plate, y_m in {citadel.roof: citadel.roof_m, **citadel.decks_m}.items()]
        faces.append(("inner bottom", flipped(deck(sections, 0))))
        for plate, triangles in faces:
            model.add_armor("citadel", room.plate_for(plate), triangles)
        model.compartments[room.name] = Compartment(room.kind, closed_loft(sections))
    for room, sections in by_room(ship, shelf):
        model.add_armor("citadel", room.plate_for(citadel.shelf.plate), sides(sections, 0))

    aft = end_bulkhead(box[citadel.from_m], hull[citadel.from_m])
    model.add_armor("citadel", citadel.bulkhead, flipped(aft))
    for room in citadel.rooms[:-1]:
        model.add_armor("citadel", room.bulkhead, bulkhead(box[room.to_m]))
    fore = end_bulkhead(box[citadel.to_m], hull[citadel.to_m])
    model.add_armor("citadel", citadel.rooms[-1].bulkhead, fore)
