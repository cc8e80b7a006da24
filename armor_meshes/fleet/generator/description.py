"""What a file in descriptions/ says. Lengths are meters in the ship's frame: +x is port, +z is the
bow, and y = 0 is the waterline. A field named for a plate holds a key of `Ship.plates`."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Station(NamedTuple):
    """The hull at one place along it. Between stations it follows smooth curves."""

    z_m: float
    waterline: float  # The breadth there, as a share of the beam.
    deck: float  # The same at the deck. What it has more is flare.
    deck_m: float
    keel: float  # The depth, as a share of the draft.
    fullness: float  # 0 for a sharp bottom, 1 for a box with round bilges.


@dataclass(frozen=True)
class Strake:
    """A band of plating, from the one above it down to a height."""

    plate: str
    down_to_m: float
    lean_deg: float = 0  # Positive if its foot lies inboard of its top.


@dataclass(frozen=True)
class Hull:
    beam_m: float
    draft_m: float
    rake_m: float  # How far the foot of the stem lies abaft its head.
    stations: list[Station]  # From stern to bow.
    side: list[Strake]  # Abreast of the citadel, from the deck down. Below them it is "bottom".
    hit_points: dict[str, float]  # Of "bow", "midships" and "stern".
    bulb_m: float = 0  # How far a bulb stands out from the foot of the stem.


@dataclass(frozen=True)
class Room:
    """A length of the citadel, from the room abaft it to `to_m`."""

    name: str
    kind: str
    to_m: float
    bulkhead: str = "partition"  # The plate at its fore end.
    instead: dict[str, str] = field(default_factory=dict)  # Abreast of it, one plate for another.

    def plate_for(self, usual: str) -> str:
        return self.instead.get(usual, usual)


@dataclass(frozen=True)
class Citadel:
    """A closed box of plates round the engines and magazines, however thin. Its walls stand as far
    outboard as `clearance_m` and the slope of the shelf let them."""

    from_m: float
    bulkhead: str  # The plate at its aft end.
    roof: str
    roof_m: float
    shelf: Strake  # The deck from the roof's edge to the ship's side: level, or sloping down.
    clearance_m: float
    wall: list[Strake]  # From the roof down to the floor.
    rooms: list[Room]  # From aft forward.
    decks_m: dict[str, float] = field(default_factory=dict)  # Inside it, each at a strake's foot.

    @property
    def to_m(self) -> float:
        return self.rooms[-1].to_m


@dataclass(frozen=True)
class Mount:
    name: str
    z_m: float  # Of its pivot, which is on the centerline.
    floor_m: float
    train_deg: float  # How far it turns to either side.
    faces_aft: bool = False


@dataclass(frozen=True)
class Turrets:
    radius_m: float  # Of the barbette.
    overhang_m: float  # Of the gunhouse, behind the barbette.
    height_m: float
    guns: int
    gun_spacing_m: float
    barrel_m: float  # Its length outside the gunhouse.
    barrel_radius_m: float
    traverse_dps: float
    elevation_deg: list[float]  # The lowest and the highest.
    mounts: list[Mount]
    bevel_m: float = 0  # The height of a sloping band between the walls and the roof.
    rangefinder_m: float = 0  # Its span, if it stands out from the walls.
    barbette: list[str] = field(default_factory=lambda: 3 * ["barbette"])  # Ends, quarters, sides.


@dataclass(frozen=True)
class Barrels:
    """Small guns or torpedo tubes. Without a battery they are only there to be seen and hit."""

    count: int
    length_m: float  # From the middle of their house. Negative if they point aft.
    battery: str | None = None  # A key of `Ship.batteries`. Then each house turns as a turret.
    traverse_dps: float = 20
    train_deg: float = 150  # How far it turns from rest.
    are_inside: bool = False  # The house is their only armor, as it is for tubes.


@dataclass(frozen=True)
class House:
    """Anything upright on deck: a deckhouse, a tower, a funnel, a mast or a small gunhouse."""

    name: str
    at_m: list[list[float]]  # Centers as [x, z]. One off the centerline has a twin opposite.
    size_m: list[float]  # Breadth and length.
    top_m: float
    on: str | None = None  # The house that it stands on, if not the deck.
    floor_m: float | None = None  # For one that overhangs, such as a platform, in place of `on`.
    roundness: float = 0.4  # At 1 its ends are half circles.
    taper: float = 1  # The size of its top, as a share.
    rake_m: float = 0  # How far aft its top is shifted.
    droop_m: float = 0  # How much lower its top is aft than forward.
    barrels: Barrels | None = None
    plate: str = "superstructure"
    roof: str | None = None  # The plate, if not that of its walls.
    hit_points: float | None = None  # With these it holds a compartment; each, if it is a turret.


@dataclass(frozen=True)
class Space:
    """A compartment that is a plain box."""

    name: str
    kind: str
    box_m: list[list[float]]


@dataclass(frozen=True)
class Ship:
    name: str
    hit_points: float
    displacement_t: float
    fire_duration_s: float
    detection_m: float
    plates: dict[str, float]  # Millimeters.
    smoke_firing_detection_m: float
    handling: dict[str, Any]  # This and the next four go into the ship file as they are.
    battery: dict[str, Any]  # The main battery.
    batteries: dict[str, dict[str, Any]]  # The others, by name.
    consumables: dict[str, dict[str, Any]]
    upgrades: dict[str, dict[str, Any]]
    hull: Hull
    citadel: Citadel
    turrets: Turrets
    houses: list[House]
    spaces: list[Space]
    face_hardened: list[str] = field(default_factory=list)  # The other plates are homogeneous.
    detailed_quality: float | None = None  # Of all its plates.


def read_description(file: Path) -> Ship:
    """An unknown or missing key raises an error that names it."""
    ship = tomllib.loads(file.read_text(encoding="utf-8"))
    hull, citadel, turrets = ship["hull"], ship["citadel"], ship["turrets"]
    hull["stations"] = [Station(*row) for row in hull["stations"]]
    hull["side"] = [Strake(**table) for table in hull["side"]]
    citadel["wall"] = [Strake(**table) for table in citadel["wall"]]
    citadel["shelf"] = Strake(**citadel["shelf"])
    citadel["rooms"] = [Room(**table) for table in citadel["rooms"]]
    turrets["mounts"] = [Mount(**table) for table in turrets["mounts"]]
    for house in ship["houses"]:
        if "barrels" in house:
            house["barrels"] = Barrels(**house["barrels"])
    ship.update(
        hull=Hull(**hull),
        citadel=Citadel(**citadel),
        turrets=Turrets(**turrets),
        houses=[House(**table) for table in ship["houses"]],
        spaces=[Space(**table) for table in ship["spaces"]],
    )
    return Ship(name=file.stem, **ship)
