"""Deckhouses, towers, platforms, funnels, masts and small gunhouses: each a tube with a roof."""

import math
from collections.abc import Iterable

from description import Barrels, House, Ship
from hull import station_at
from model import FOOTING_M, Compartment, Model, Turret
from shapes import (Point, Ring, Triangle, barrel, closed_tube, flipped, mirrored, point, polygon,
                    tube, with_twins)

SMALL_TURRET_MODULE_HIT_POINTS = 3000

# The name of a plate, and triangles of it.
Faces = tuple[str, list[Triangle]]


def rounded_plan(house: House) -> list[tuple[float, float]]:
    half_x, half_z = (size_m / 2 for size_m in house.size_m)
    radius_m = house.roundness * min(half_x, half_z)
    steps = 3 if radius_m > 2 else 2 if radius_m > 1 else 1
    plan = []
    for quarter, (sign_x, sign_z) in enumerate(((1, 1), (1, -1), (-1, -1), (-1, 1))):
        for step in range(steps + 1):
            angle = (quarter + step / steps) * math.pi / 2
            plan.append((sign_x * (half_x - radius_m) + radius_m * math.sin(angle),
                         sign_z * (half_z - radius_m) + radius_m * math.cos(angle)))
    return plan


def foot_m(ship: Ship, house: House, z_m: float) -> float:
    if house.floor_m is not None:
        return house.floor_m
    if house.on is not None:
        return {other.name: other.top_m for other in ship.houses}[house.on] - FOOTING_M
    along = [z_m + house.size_m[1] * (step / 10 - 0.5) for step in range(11)]
    return min(station_at(ship, at_m).deck_m for at_m in along) - FOOTING_M


def house_rings(ship: Ship, house: House, x_m: float, z_m: float) -> tuple[Ring, Ring]:
    plan = rounded_plan(house)
    low_m = foot_m(ship, house, z_m)
    low = [point(x_m + x, low_m, z_m + z) for x, z in plan]
    high = [point(x_m + x * house.taper,
                  house.top_m - house.droop_m * (0.5 - z / house.size_m[1]),
                  z_m + z * house.taper - house.rake_m) for x, z in plan]
    return low, high


def breeches(house: House, barrels: Barrels, x_m: float, z_m: float) -> list[Point]:
    spacing_m = 0.7 * house.size_m[0] / barrels.count
    y_m = house.top_m - (0.6 if barrels.are_inside else 1.2)
    return [point(x_m + (gun - (barrels.count - 1) / 2) * spacing_m, y_m, z_m)
            for gun in range(barrels.count)]


def house_faces(ship: Ship, house: House, x_m: float, z_m: float) -> list[Faces]:
    low, high = house_rings(ship, house, x_m, z_m)
    faces = [(house.plate, tube(low, high)), (house.roof or house.plate, polygon(*high))]
    barrels = house.barrels
    if house.floor_m is not None or (barrels and barrels.battery):
        faces.append((house.plate, flipped(polygon(*low))))
    if barrels and not barrels.are_inside:
        radius_m = 0.17 * (0.7 * house.size_m[0] / barrels.count)
        faces += [("small barrel", barrel(breech, barrels.length_m, radius_m, corners=4))
                  for breech in breeches(house, barrels, x_m, z_m)]
    return faces


def add_fixed_house(model: Model, ship: Ship, house: House) -> None:
    inside = []
    for x_m, z_m in house.at_m:
        for plate, triangles in house_faces(ship, house, x_m, z_m):
            model.add_armor(house.name, plate, with_twins(triangles) if x_m else triangles)
        space = closed_tube(*house_rings(ship, house, x_m, z_m))
        inside += with_twins(space) if x_m else space
    if house.hit_points is not None:
        model.compartments[house.name] = Compartment("superstructure", inside, house.hit_points)


def small_turret_arc_deg(barrels: Barrels, x_m: float) -> tuple[float, float]:
    """One on the centerline trains to both sides, and any other only to its own."""
    faces_aft, train_deg = barrels.length_m < 0, barrels.train_deg
    if x_m == 0:
        return (180 - train_deg, 180 + train_deg) if faces_aft else (-train_deg, train_deg)
    low_deg, high_deg = (180 - train_deg, 180) if faces_aft else (0, train_deg)
    return (low_deg, high_deg) if x_m > 0 else (-high_deg, -low_deg)


def on_side(x_m: float, to_port: Iterable[Triangle]) -> list[Triangle]:
    """Triangles that are modeled to port, on the side of the ship that x_m is on."""
    return mirrored(to_port) if x_m < 0 else list(to_port)


def add_small_turrets(model: Model, ship: Ship, house: House, barrels: Barrels,
                      battery: str) -> None:
    """Of a pair, the one to starboard has the odd number."""
    for index, (port_m, z_m) in enumerate(house.at_m):
        for x_m in (-port_m, port_m) if port_m else (0,):
            number = 2 * index + 1 + (x_m > 0) if port_m else index + 1
            name = f"{house.name}_{number}" if port_m or len(house.at_m) > 1 else house.name
            for plate, triangles in house_faces(ship, house, port_m, z_m):
                model.add_armor(name, plate, on_side(x_m, triangles))
            inside = on_side(x_m, closed_tube(*house_rings(ship, house, port_m, z_m)))
            model.compartments[name] = Compartment("turret", inside, house.hit_points,
                                                   SMALL_TURRET_MODULE_HIT_POINTS)
            muzzles = [point(breech.x, breech.y, z_m + barrels.length_m)
                       for breech in breeches(house, barrels, x_m, z_m)]
            model.turrets[name] = Turret(point(x_m, foot_m(ship, house, z_m), z_m), muzzles,
                                         small_turret_arc_deg(barrels, x_m),
                                         barrels.traverse_dps,
                                         None if barrels.are_inside else [-15, 55], battery)


def add_houses(model: Model, ship: Ship) -> None:
    for house in ship.houses:
        if house.barrels and house.barrels.battery:
            add_small_turrets(model, ship, house, house.barrels, house.barrels.battery)
        else:
            add_fixed_house(model, ship, house)
