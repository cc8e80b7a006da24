"""The hull, lofted through cuts across the ship."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from description import Room, Ship, Station
from model import Compartment, Model
from shapes import Section, bulkhead, closed_loft, deck, flipped, point, sides

CUTS = 44
DEPTH_SHARES = (1, 0.94, 0.82, 0.62, 0.35, 0)  # Closest together where the bilge turns.
FREEBOARD_SHARES = (1 / 3, 2 / 3, 1)

# Sections from aft forward, each by the place of its cut.
Loft = dict[float, Section]


def monotone_cubic(knots: Sequence[tuple[float, float]], at: float) -> float:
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
        monotone_cubic([(station.z_m, station[column]) for station in ship.hull.stations], z_m)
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
    needed = [strake.down_to_m for strake in (ship.citadel.shelf, *ship.hull.side)]
    needed.append(ship.citadel.roof_m)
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


def stem_setback_m(ship: Ship, drop: float) -> float:
    """How far the stem lies abaft its head, at a share of the way down to the keel."""
    bulb = monotone_cubic([(0, 0), (0.55, 0), (0.85, 1), (1, 0.3)], drop)
    return ship.hull.rake_m * (1 - math.pow(1 - drop, 2.5)) - ship.hull.bulb_m * bulb


def hull_section(ship: Ship, z_m: float) -> Section:
    station = station_at(ship, z_m)
    heights = [y_m * station.keel if y_m < 0 else y_m for y_m in levels_m(ship)]
    heights += [heights[-1] + (station.deck_m - heights[-1]) * share for share in FREEBOARD_SHARES]

    # Ahead of the citadel the cuts lean more and more, until the last one is the stem.
    lean = max(0, z_m - ship.citadel.to_m) / (ship.hull.stations[-1].z_m - ship.citadel.to_m)
    drops = [max(0, station.deck_m - y_m) / (station.deck_m - heights[0]) for y_m in heights]
    return [
        point(half_breadth_m(ship, station, y_m), y_m, z_m - lean * stem_setback_m(ship, drop))
        for y_m, drop in zip(heights, drops)
    ]


def hull_sections(ship: Ship) -> Loft:
    return {z_m: hull_section(ship, z_m) for z_m in cuts_m(ship)}


def between(loft: Loft, from_m: float, to_m: float) -> list[Section]:
    return [section for z_m, section in loft.items() if from_m <= z_m <= to_m]


def by_room(ship: Ship, loft: Loft) -> Iterator[tuple[Room, list[Section]]]:
    from_m = ship.citadel.from_m
    for room in ship.citadel.rooms:
        yield room, between(loft, from_m, room.to_m)
        from_m = room.to_m


def side_plate(ship: Ship, row: int) -> str:
    levels = levels_m(ship)
    foot_m = levels[min(row, len(levels) - 1)]
    return next((strake.plate for strake in ship.hull.side if strake.down_to_m <= foot_m), "bottom")


def add_hull(model: Model, ship: Ship, hull: Loft) -> None:
    lengths = {
        "stern": between(hull, -math.inf, ship.citadel.from_m),
        "midships": between(hull, ship.citadel.from_m, ship.citadel.to_m),
        "bow": between(hull, ship.citadel.to_m, math.inf),
    }
    for row in range(len(lengths["stern"][0]) - 1):
        for end in ("stern", "bow"):
            model.add_armor("hull", end, sides(lengths[end], row))
        for room, sections in by_room(ship, hull):
            model.add_armor("hull", room.plate_for(side_plate(ship, row)), sides(sections, row))
    for name, sections in lengths.items():
        model.add_armor("hull", "deck" if name == "midships" else name, deck(sections, -1))
        model.add_armor("hull", "bottom", flipped(deck(sections, 0)))
        # The citadel's rooms lie within "midships", and count before it because they are smaller.
        model.compartments[name] = Compartment(
            "hull", closed_loft(sections), ship.hull.hit_points[name])
    model.add_armor("hull", "stern", flipped(bulkhead(lengths["stern"][0])))
