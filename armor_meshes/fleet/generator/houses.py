"""Deckhouses, towers, platforms, funnels, masts and small gunhouses: each a tube with a lid."""

import math

from description import Barrels, House, Ship
from hull import station_at
from model import FOOTING_M, Compartment, Model
from shapes import Ring, Triangle, barrel, closed_tube, flipped, point, polygon, tube, with_twins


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


def small_guns(house: House, barrels: Barrels, x_m: float, z_m: float) -> list[Triangle]:
    spacing_m = 0.7 * house.size_m[0] / barrels.count
    breeches = [point(x_m + (gun - (barrels.count - 1) / 2) * spacing_m, house.top_m - 1.2, z_m)
                for gun in range(barrels.count)]
    return [triangle for breech in breeches
            for triangle in barrel(breech, barrels.length_m, 0.17 * spacing_m, corners=4)]


def add_house(model: Model, ship: Ship, house: House) -> None:
    inside = []
    for x_m, z_m in house.at_m:
        low, high = house_rings(ship, house, x_m, z_m)
        faces = [(house.plate, tube(low, high)), (house.roof or house.plate, polygon(*high))]
        if house.floor_m is not None:
            faces.append((house.plate, flipped(polygon(*low))))
        if house.barrels:
            faces.append(("small barrel", small_guns(house, house.barrels, x_m, z_m)))
        for plate, triangles in faces:
            model.add_armor(house.name, plate, with_twins(triangles) if x_m else triangles)
        inside += with_twins(closed_tube(low, high)) if x_m else closed_tube(low, high)
    if house.hit_points is not None:
        model.compartments[house.name] = Compartment("superstructure", inside, house.hit_points)


def add_houses(model: Model, ship: Ship) -> None:
    for house in ship.houses:
        add_house(model, ship, house)
