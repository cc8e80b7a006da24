"""What stands on the hull: turrets on their barbettes, and houses of every kind."""

import math

from description import House, Mount, Ship, Turrets
from hull import station_at
from model import Compartment, Model
from shapes import Point, Ring, closed_tube, flipped, panel, point, polygon, tube, with_twins

# A house's walls reach this far through what it stands on, so that no gap opens under them.
FOOTING_M = 0.1

# Panel by panel, from dead ahead round by the port side.
BARBETTE_PLATES = 2 * ["barbette end", "barbette quarter", "barbette quarter", "barbette",
                       "barbette", "barbette", "barbette", "barbette quarter", "barbette quarter",
                       "barbette end"]
GUNHOUSE_PLATES = ["turret face", *3 * ["turret side"], *3 * ["turret rear"], *3 * ["turret side"]]


def circle(radius_m: float, corners: int) -> list[tuple[float, float]]:
    angles = [math.tau * index / corners for index in range(corners)]
    return [(radius_m * math.cos(angle), radius_m * math.sin(angle)) for angle in angles]


def on_mount(mount: Mount, x_m: float, y_m: float, z_m: float) -> Point:
    """From a turret's frame, where the pivot is at the origin and the guns point along +z."""
    sign = -1 if mount.faces_aft else 1
    return point(sign * x_m, mount.floor_m + y_m, mount.z_m + sign * z_m)


def add_barbette(model: Model, ship: Ship, mount: Mount) -> None:
    plan = circle(ship.turrets.radius_m, len(BARBETTE_PLATES))
    low, high = (
        [point(x_m, y_m, mount.z_m + z_m) for z_m, x_m in plan]
        for y_m in (ship.citadel.roof_m, mount.floor_m)
    )
    name = f"{mount.name}_barbette"
    for index, plate in enumerate(BARBETTE_PLATES):
        model.add_armor(name, plate, panel(low, high, index))
    model.compartments[name] = Compartment("turret", closed_tube(low, high))


def gunhouse_rings(turrets: Turrets, mount: Mount) -> tuple[Ring, Ring]:
    """Its floor, which covers the barbette however it is trained, and its roof."""
    r = turrets.radius_m
    rear = -r - turrets.overhang_m
    floor = [(0.8 * r, 1.05 * r), (1.05 * r, 0.3 * r), (1.05 * r, -0.5 * r),
             (0.85 * r, rear + 0.2 * r), (0.4 * r, rear)]
    roof = [(0.72 * r, 0.7 * r), (0.95 * r, 0.15 * r), (0.95 * r, -0.5 * r),
            (0.78 * r, rear + 0.25 * r), (0.37 * r, rear + 0.05 * r)]

    def ring(port: list[tuple[float, float]], y_m: float) -> Ring:
        starboard = [(-x_m, z_m) for x_m, z_m in port]
        plan = [starboard[0], *port, *reversed(starboard[1:])]
        return [on_mount(mount, x_m, y_m, z_m) for x_m, z_m in plan]

    return ring(floor, 0), ring(roof, turrets.height_m)


def add_guns(model: Model, turrets: Turrets, mount: Mount) -> None:
    y_m = turrets.height_m / 2
    breech_m = 0.7 * turrets.radius_m
    muzzle_m = turrets.radius_m + turrets.barrel_m
    for gun in range(turrets.guns):
        x_m = (gun - (turrets.guns - 1) / 2) * turrets.gun_spacing_m
        breech, muzzle = (
            [on_mount(mount, x_m + across, y_m + up, z_m)
             for across, up in circle(turrets.barrel_radius_m * share, 8)]
            for z_m, share in ((breech_m, 1), (muzzle_m, 0.55))
        )
        model.add_armor(mount.name, "gun barrel", closed_tube(breech, muzzle))
        model.muzzles.append(on_mount(mount, x_m, y_m, muzzle_m))


def add_gunhouse(model: Model, turrets: Turrets, mount: Mount) -> None:
    floor, roof = gunhouse_rings(turrets, mount)
    for index, plate in enumerate(GUNHOUSE_PLATES):
        model.add_armor(mount.name, plate, panel(floor, roof, index))
    model.add_armor(mount.name, "turret roof", polygon(*roof))
    model.add_armor(mount.name, "turret floor", flipped(polygon(*floor)))
    model.compartments[mount.name] = Compartment("turret", closed_tube(floor, roof))


def rounded_plan(house: House) -> list[tuple[float, float]]:
    half_x, half_z = (size_m / 2 for size_m in house.size_m)
    radius_m = house.roundness * min(half_x, half_z)
    steps = 3 if radius_m > 1 else 1
    plan = []
    for quarter, (sign_x, sign_z) in enumerate(((1, 1), (1, -1), (-1, -1), (-1, 1))):
        for step in range(steps + 1):
            angle = (quarter + step / steps) * math.pi / 2
            plan.append((sign_x * (half_x - radius_m) + radius_m * math.sin(angle),
                         sign_z * (half_z - radius_m) + radius_m * math.cos(angle)))
    return plan


def foot_m(ship: Ship, house: House, z_m: float) -> float:
    if house.on is not None:
        return {other.name: other.top_m for other in ship.houses}[house.on] - FOOTING_M
    along = [z_m + house.size_m[1] * (step / 10 - 0.5) for step in range(11)]
    return min(station_at(ship, at_m).deck_m for at_m in along) - FOOTING_M


def add_house(model: Model, ship: Ship, house: House) -> None:
    plan = rounded_plan(house)
    inside = []
    for x_m, z_m in house.at_m:
        low_m = foot_m(ship, house, z_m)
        low = [point(x_m + x, low_m, z_m + z) for x, z in plan]
        high = [point(x_m + x * house.taper, house.top_m, z_m + z * house.taper - house.rake_m)
                for x, z in plan]
        walls, roof, closed = (
            with_twins(triangles) if x_m else triangles
            for triangles in (tube(low, high), polygon(*high), closed_tube(low, high))
        )
        model.add_armor(house.name, house.plate, walls)
        model.add_armor(house.name, house.roof or house.plate, roof)
        inside += closed
    if house.hit_points is not None:
        model.compartments[house.name] = Compartment("superstructure", inside, house.hit_points)


def add_upperworks(model: Model, ship: Ship) -> None:
    for mount in ship.turrets.mounts:
        add_barbette(model, ship, mount)
        add_gunhouse(model, ship.turrets, mount)
        add_guns(model, ship.turrets, mount)
    for house in ship.houses:
        add_house(model, ship, house)
