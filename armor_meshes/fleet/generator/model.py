"""A ship as it is being built."""

from dataclasses import dataclass, field

from shapes import Point, Triangle

# A wall reaches this far through the deck that it meets, so that no gap opens between them.
FOOTING_M = 0.1


@dataclass(frozen=True)
class Compartment:
    kind: str
    triangles: list[Triangle]  # Closed.
    hit_points: float | None = None
    module_hit_points: float | None = None


@dataclass(frozen=True)
class Turret:
    pivot: Point
    muzzles: list[Point]
    arc_deg: tuple[float, float]
    traverse_dps: float
    elevation_deg: list[float] | None
    battery: str = "main"


@dataclass
class Model:
    armor: dict[str, dict[str, list[Triangle]]] = field(default_factory=dict)  # By part and plate.
    compartments: dict[str, Compartment] = field(default_factory=dict)
    turrets: dict[str, Turret] = field(default_factory=dict)

    def add_armor(self, part: str, plate: str, triangles: list[Triangle]) -> None:
        if triangles:
            self.armor.setdefault(part, {}).setdefault(plate, []).extend(triangles)
