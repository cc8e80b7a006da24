#!/usr/bin/env python3
"""Makes each ship's mesh and ship file from its description."""

import argparse
import json
from pathlib import Path
from typing import Any

from citadel import add_citadel
from description import Ship, read_description
from houses import add_houses
from hull import add_hull, hull_sections
from model import Model
from shapes import Point, Triangle
from turrets import add_turrets

DESCRIPTIONS = Path(__file__).resolve().parent / "descriptions"
SHIPS = DESCRIPTIONS.parent.parent / "ships"


def build(ship: Ship) -> Model:
    model = Model()
    hull = hull_sections(ship)
    add_hull(model, ship, hull)
    add_citadel(model, ship, hull)
    add_turrets(model, ship)
    add_houses(model, ship)
    unmatched = {plate for part in model.armor.values() for plate in part} ^ set(ship.plates)
    if unmatched:
        raise ValueError(f"{ship.name}: plates without faces or a thickness: {sorted(unmatched)}")
    if unknown := set(ship.face_hardened) - set(ship.plates):
        raise ValueError(f"{ship.name}: face_hardened names no plate: {sorted(unknown)}")
    return model


def heading(ship: Ship) -> str:
    return f"# Made by ../generator/generate.py from descriptions/{ship.name}.toml. Do not edit."


def inside_of(compartment: str) -> str:
    """The name of a compartment's object, which must not be that of any armor."""
    return f"inside_{compartment}"


def obj_text(ship: Ship, model: Model) -> str:
    lines = [heading(ship)]
    numbers: dict[Point, int] = {}

    def write(material: str, triangles: list[Triangle]) -> None:
        for corner in (corner for triangle in triangles for corner in triangle):
            if corner not in numbers:
                numbers[corner] = len(numbers) + 1
                lines.append(f"v {corner.x:g} {corner.y:g} {corner.z:g}")
        lines.append(f"usemtl {material}")
        lines.extend(f"f {numbers[a]} {numbers[b]} {numbers[c]}" for a, b, c in triangles)

    for part, plates in model.armor.items():
        lines.append(f"o {part}")
        for plate, triangles in plates.items():
            write(plate, triangles)
    for name, compartment in model.compartments.items():
        lines.append(f"o {inside_of(name)}")
        write("compartment", compartment.triangles)
    return "\n".join(lines) + "\n"


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(toml_entries(value)) + " }"
    return json.dumps(value)


def toml_entries(table: dict[str, Any]) -> list[str]:
    return [f"{key if key.isidentifier() else json.dumps(key)} = {toml_value(value)}"
            for key, value in table.items() if value is not None]


def plate_entry(ship: Ship, plate: str) -> float | dict[str, Any]:
    armor = "face_hardened" if plate in ship.face_hardened else None
    if armor is None and ship.detailed_quality is None:
        return ship.plates[plate]
    return {"thickness_mm": ship.plates[plate], "armor": armor,
            "detailed_quality": ship.detailed_quality}


def ship_text(ship: Ship, model: Model) -> str:
    tables: dict[str, dict[str, Any]] = {
        "handling": ship.handling,
        "batteries.main": ship.battery,
    }
    for group, entries in (("batteries", ship.batteries), ("consumables", ship.consumables),
                           ("upgrades", ship.upgrades)):
        tables.update({f"{group}.{name}": table for name, table in entries.items()})
    for name, turret in model.turrets.items():
        tables[f"turrets.{name}"] = {
            "battery": turret.battery,
            "pivot_m": turret.pivot,
            "muzzles_m": turret.muzzles,
            "traverse_dps": turret.traverse_dps,
            "arc_deg": turret.arc_deg,
            "elevation_deg": turret.elevation_deg,
        }
    tables["plates"] = {plate: plate_entry(ship, plate) for plate in ship.plates}
    for name, compartment in model.compartments.items():
        tables[f"compartments.{name}"] = {
            "kind": compartment.kind,
            "object": inside_of(name),
            "hit_points": compartment.hit_points,
            "module_hit_points": compartment.module_hit_points,
        }
    for space in ship.spaces:
        tables[f"compartments.{space.name}"] = {"kind": space.kind, "box_m": space.box_m}

    lines = [heading(ship)]
    lines += toml_entries({
        "format": 1,
        "mesh": f"{ship.name}.obj",
        "hit_points": ship.hit_points,
        "displacement_t": ship.displacement_t,
        "fire_duration_s": ship.fire_duration_s,
        "detection_m": ship.detection_m,
        "smoke_firing_detection_m": ship.smoke_firing_detection_m,
    })
    for name, table in tables.items():
        lines += ["", f"[{name}]", *toml_entries(table)]
    return "\n".join(lines) + "\n"


def generate(directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    for file in sorted(DESCRIPTIONS.glob("*.toml")):
        ship = read_description(file)
        model = build(ship)
        (directory / f"{ship.name}.obj").write_bytes(obj_text(ship, model).encode())
        (directory / f"{ship.name}.toml").write_bytes(ship_text(ship, model).encode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", nargs="?", type=Path, default=SHIPS,
                        help="where to write them (default: over the bundled ships)")
    generate(parser.parse_args().directory)
