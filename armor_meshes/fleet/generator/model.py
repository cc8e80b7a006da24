"""A ship as it is being built."""

from dataclasses import dataclass, field

from shapes import Point, Triangle


@dataclass(frozen=True)
class Compartment:
    kind: str
    triangles: list[Triangle]  # Closed.
    hit_points: float | None = None


@dataclass
class Model:
    armor: dict[str, dict[str, list[Triangle]]] = field(default_factory=dict)  # By part and plate.
    compartments: dict[str, Compartment] = field(default_factory=dict)
    muzzles: list[Point] = field(default_factory=list)

    def add_armor(self, part: str, plate: str, triangles: list[Triangle]) -> None:
        if triangles:
            self.armor.setdefault(part, {}).setdefault(plate, []).extend(triangles)
