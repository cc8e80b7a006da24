"""The hull and the citadel inside it. Both are lofted through the same cuts, so that they join."""

import math
from collections.abc import Sequence
from itertools import pairwise

from description import Ship, Station
from model import Compartment, Model
from shapes import Point, Section, bulkhead, closed_loft, deck, flipped, point, sides

CUTS = 44
DEPTH_SHARES = (1, 0.94, 0.82, 0.62, 0.35, 0)  # Closest together where the bilge turns.
FREEBOARD_SHARES = (1 / 3, 2 / 3, 1)


def smooth(knots: Sequence[tuple[float, float]], at: float) -> float:
    """A cubic curve through the knots that never overshoots them."""
    slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(knots)]
    inner = [2 * a * b / (a + b) if a * b > 0 else 0 for a, b in pairwise(slopes)]
    tangents = [slopes[0], *inner, slopes[-1]]
    index = sum(x < at for x, _ in knots[1:-1])
    (x0, y0), (x1, y1) = knots[index:index + 2]
    t = (at - x0) / (x1 - x0)
    bend = (tangents[index] - slopes[index]) * (1 - t) - (tangents[index + 1] - slopes[index]) * t
    return y0 + (y1 - y0) * t + (x1 - x0) * t * (1 - t) * bend


def station_at(ship: Ship, z_m: float) -> Station:
    return Station(*(
        smooth([(station.z_m, station[column]) for station in ship.hull.stations], z_m)
        for column in range(len(Station._fields))
    ))


def merged(needed: Sequence[float], wanted: Sequence[float], gap: float) -> list[float]:
    """All that are needed, and those wanted that keep clear of them, in rising order."""
    clear = [value for value in wanted if all(abs(value - other) > gap for other in needed)]
    return sorted({*needed, *clear})


def cuts_m(ship: Ship) -> list[float]:
    """Where the ship is cut across: at each bulkhead, and most often at its curved ends."""
    stern, bow = ship.hull.stations[0].z_m, ship.hull.stations[-1].z_m
    shares = [index / CUTS for index in range(CUTS + 1)]
    eased = [0.3 * share + 0.7 * share * share * (3 - 2 * share) for share in shares]
    bulkheads = [ship.citadel.from_m, *(room.to_m for room in ship.citadel.rooms)]
    return merged(bulkheads, [stern + (bow - stern) * share for share in eased], gap=2)


def levels_m(ship: Ship) -> list[float]:
    """The heights amidships of those rows of the hull that do not follow the sheer."""
    needed = [ship.citadel.roof_m, *(strake.down_to_m for strake in ship.hull.side)]
    return merged(needed, [-ship.hull.draft_m * share for share in DEPTH_SHARES], gap=0.3)


def half_breadth_m(ship: Ship, station: Station, y_m: float) -> float:
    if y_m >= 0:
        flare = math.pow(y_m / station.deck_m, 1.7)
        share = station.waterline + (station.deck - station.waterline) * flare
    else:
        depth = min(1, -y_m / (ship.hull.draft_m * station.keel))
        flat = 0.05 + 0.7 * station.fullness
        bilge = math.sqrt(1 - math.pow(depth, 2 + 6 * station.fullness**2))
        share = station.waterline * (flat + (1 - flat) * bilge)
    return share * ship.hull.beam_m / 2


def hull_section(ship: Ship, z_m: float) -> Section:
    station = station_at(ship, z_m)
    heights = [y_m * station.keel if y_m < 0 else y_m for y_m in levels_m(ship)]
    heights += [heights[-1] + (station.deck_m - heights[-1]) * share for share in FREEBOARD_SHARES]

    # Ahead of the citadel the cuts lean more and more, until the last one is the stem.
    bow = ship.hull.stations[-1]
    rake_m = ship.hull.rake_m * max(0, z_m - ship.citadel.to_m) / (bow.z_m - ship.citadel.to_m)
    drops = [(station.deck_m - y_m) / (station.deck_m - heights[0]) for y_m in heights]
    return [
        point(half_breadth_m(ship, station, y_m), y_m, z_m - rake_m * (1 - (1 - drop)**2.5))
        for y_m, drop in zip(heights, drops)
    ]


def x_at(section: Section, y_m: float) -> float:
    for low, high in pairwise(section):
        if low.y <= y_m <= high.y:
            return low.x + (high.x - low.x) * (y_m - low.y) / (high.y - low.y)
    raise ValueError(f"at z = {section[0].z} m, the citadel's y = {y_m} m is outside the hull")


def citadel_section(ship: Ship, hull: Section) -> Section:
    wall = [Point(0, ship.citadel.roof_m, hull[0].z)]
    for strake in ship.citadel.wall:
        top = wall[0]
        inset_m = (top.y - strake.down_to_m) * math.tan(math.radians(strake.lean_deg))
        wall.insert(0, Point(top.x - inset_m, strake.down_to_m, top.z))

    heights = [corner.y for corner in (*wall, *hull) if wall[0].y <= corner.y <= wall[-1].y]
    shift_m = min(x_at(hull, y_m) - x_at(wall, y_m) for y_m in heights) - ship.citadel.clearance_m
    return [point(corner.x + shift_m, corner.y, corner.z) for corner in wall]


def between(sections: dict[float, Section], from_m: float, to_m: float) -> list[Section]:
    return [section for z_m, section in sections.items() if from_m <= z_m <= to_m]


def side_plate(ship: Ship, row: int) -> str:
    levels = levels_m(ship)
    foot_m = levels[min(row, len(levels) - 1)]
    return next((strake.plate for strake in ship.hull.side if strake.down_to_m <= foot_m), "bottom")


def add_skin(model: Model, ship: Ship, hull: dict[float, Section]) -> None:
    lengths = {
        "stern": between(hull, -math.inf, ship.citadel.from_m),
        "midships": between(hull, ship.citadel.from_m, ship.citadel.to_m),
        "bow": between(hull, ship.citadel.to_m, math.inf),
    }
    for name, sections in lengths.items():
        for row in range(len(sections[0]) - 1):
            plate = side_plate(ship, row) if name == "midships" else name
            model.add_armor("hull", plate, sides(sections, row))
        model.add_armor("hull", "deck" if name == "midships" else name, deck(sections, -1))
        model.add_armor("hull", "bottom", flipped(deck(sections, 0)))
        # The citadel's rooms lie within "midships", and count before it because they are smaller.
        model.compartments[name] = Compartment(
            "hull", closed_loft(sections), ship.hull.hit_points[name])
    model.add_armor("hull", "stern", flipped(bulkhead(lengths["stern"][0])))


def add_citadel(model: Model, ship: Ship, hull: dict[float, Section]) -> None:
    citadel = ship.citadel
    skin = between(hull, citadel.from_m, citadel.to_m)
    box = [citadel_section(ship, section) for section in skin]
    for row, strake in enumerate(reversed(citadel.wall)):
        model.add_armor("citadel", strake.plate, sides(box, row))
    model.add_armor("citadel", "armor deck", deck(box, -1))
    model.add_armor("citadel", "inner bottom", flipped(deck(box, 0)))
    model.add_armor("citadel", "bulkhead", bulkhead(box[-1]) + flipped(bulkhead(box[0])))
    for plate, y_m in citadel.decks_m.items():
        model.add_armor("citadel", plate, deck(box, [corner.y for corner in box[0]].index(y_m)))

    # The deck runs on from the citadel's widest row to the ship's side, if that row is the roof.
    if citadel.wall[0].lean_deg >= 0:
        roof_row = levels_m(ship).index(citadel.roof_m)
        shelf = [[outer[roof_row], inner[-1]] for outer, inner in zip(skin, box)]
        model.add_armor("citadel", "armor deck", sides(shelf, 0))

    by_cut = {section[0].z: section for section in box}
    from_m = citadel.from_m
    for room in citadel.rooms:
        sections = between(by_cut, round(from_m, 3), round(room.to_m, 3))
        model.compartments[room.name] = Compartment(room.kind, closed_loft(sections))
        if room.to_m != citadel.to_m:
            model.add_armor("citadel", "partition", bulkhead(sections[-1]))
        from_m = room.to_m


def add_hull(model: Model, ship: Ship) -> None:
    hull = {z_m: hull_section(ship, z_m) for z_m in cuts_m(ship)}
    add_skin(model, ship, hull)
    add_citadel(model, ship, hull)
