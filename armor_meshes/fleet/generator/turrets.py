"""The main turrets, each a part of its own on a fixed barbette."""

import math

from description import Mount, Ship, Turrets
from model import FOOTING_M, Compartment, Model, Turret
from shapes import (Point, Ring, barrel, circle, closed_tube, flipped, panel, point, polygon, tube,
                    with_twins)

# Panel by panel, from dead ahead round by the port side. The numbers index `Turrets.barbette`.
BARBETTE_PLATES = 2 * [0, 1, 1, 2, 2, 2, 2, 1, 1, 0]
GUNHOUSE_PLATES = ["turret face", *3 * ["turret side"], *3 * ["turret rear"], *3 * ["turret side"]]
CLEARANCE_M = 0.005  # More than the rounding of a corner.


def on_mount(mount: Mount, x_m: float, y_m: float, z_m: float) -> Point:
    """From a turret's frame, where the pivot is at the origin and the guns point along +z."""
    sign = -1 if mount.faces_aft else 1
    return point(sign * x_m, mount.floor_m + y_m, mount.z_m + sign * z_m)


def barbette_rings(ship: Ship, mount: Mount, radius_m: float, footing_m: float) -> list[Ring]:
    plan = circle(radius_m, len(BARBETTE_PLATES))
    return [[point(x_m, y_m, mount.z_m + z_m) for z_m, x_m in plan]
            for y_m in (ship.citadel.roof_m - footing_m, mount.floor_m + footing_m)]


def add_barbette(model: Model, ship: Ship, mount: Mount) -> None:
    low, high = barbette_rings(ship, mount, ship.turrets.radius_m, FOOTING_M)
    for index, plate in enumerate(BARBETTE_PLATES):
        model.add_armor(f"{mount.name}_barbette", ship.turrets.barbette[plate],
                        panel(low, high, index))


def gunhouse_rings(turrets: Turrets, mount: Mount) -> tuple[Ring, Ring, Ring]:
    """Its floor, which covers the barbette however it is trained, its eaves and its roof."""
    r = turrets.radius_m
    rear = -r - turrets.overhang_m
    floor = [(0.8 * r, 1.05 * r), (1.05 * r, 0.3 * r), (1.05 * r, -0.5 * r),
             (0.85 * r, rear + 0.2 * r), (0.4 * r, rear)]
    eaves = [(0.72 * r, 0.7 * r), (0.95 * r, 0.15 * r), (0.95 * r, -0.5 * r),
             (0.78 * r, rear + 0.25 * r), (0.37 * r, rear + 0.05 * r)]
    share = 1 - 1.5 * turrets.bevel_m / r
    roof = [(x_m * share, z_m * share) for x_m, z_m in eaves]

    def ring(port: list[tuple[float, float]], y_m: float) -> Ring:
        starboard = [(-x_m, z_m) for x_m, z_m in port]
        plan = [starboard[0], *port, *reversed(starboard[1:])]
        return [on_mount(mount, x_m, y_m, z_m) for x_m, z_m in plan]

    return (ring(floor, 0), ring(eaves, turrets.height_m - turrets.bevel_m),
            ring(roof, turrets.height_m))


def add_gunhouse(model: Model, ship: Ship, mount: Mount) -> None:
    floor, eaves, roof = gunhouse_rings(ship.turrets, mount)
    top = tube(eaves, roof) + polygon(*roof)
    bottom = flipped(polygon(*floor))
    for index, plate in enumerate(GUNHOUSE_PLATES):
        model.add_armor(mount.name, plate, panel(floor, eaves, index))
    model.add_armor(mount.name, "turret roof", top)
    model.add_armor(mount.name, "turret floor", bottom)

    # The module includes the barbette, so that a burst among the hoists disables the guns too.
    # It turns and the barbette does not, so its corners must clear the middles of the panels.
    radius_m = ship.turrets.radius_m * math.cos(math.pi / len(BARBETTE_PLATES)) - CLEARANCE_M
    hoists = closed_tube(*barbette_rings(ship, mount, radius_m, 0))
    inside = tube(floor, eaves) + top + bottom + hoists
    model.compartments[mount.name] = Compartment("turret", inside)


def add_rangefinder(model: Model, turrets: Turrets, mount: Mount) -> None:
    """A hood on each side, open toward the gunhouse."""
    r = turrets.radius_m
    root, tip = (
        [on_mount(mount, x_m, 0.6 * turrets.height_m + y_m, z_m - 0.75 * r)
         for y_m, z_m in circle(0.13 * r, 6)]
        for x_m in (0.75 * r, turrets.rangefinder_m / 2)
    )
    model.add_armor(mount.name, "rangefinder", with_twins(tube(root, tip) + polygon(*tip)))


def add_guns(model: Model, turrets: Turrets, mount: Mount) -> None:
    y_m = turrets.height_m / 2
    muzzles = []
    for gun in range(turrets.guns):
        x_m = (gun - (turrets.guns - 1) / 2) * turrets.gun_spacing_m
        breech = on_mount(mount, x_m, y_m, 0.7 * turrets.radius_m)
        muzzle = on_mount(mount, x_m, y_m, turrets.radius_m + turrets.barrel_m)
        model.add_armor(mount.name, "gun barrel",
                        barrel(breech, muzzle.z - breech.z, turrets.barrel_radius_m, corners=8))
        muzzles.append(muzzle)
    rest_deg = 180 if mount.faces_aft else 0
    model.turrets[mount.name] = Turret(on_mount(mount, 0, 0, 0), muzzles,
                                       (rest_deg - mount.train_deg, rest_deg + mount.train_deg),
                                       turrets.traverse_dps, turrets.elevation_deg)


def add_turrets(model: Model, ship: Ship) -> None:
    for mount in ship.turrets.mounts:
        add_barbette(model, ship, mount)
        add_gunhouse(model, ship, mount)
        add_guns(model, ship.turrets, mount)
        if ship.turrets.rangefinder_m:
            add_rangefinder(model, ship.turrets, mount)
