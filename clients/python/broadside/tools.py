"""The offline tools in this process, with results as records that pandas takes.

An option is a flag of the tool, as in `range_m=15000` for `--range-m 15000`. It may be a list. A
mistake raises `InputError`.
"""

import ctypes
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import v1
from .library import call_for_bytes

Record = dict[str, Any]


def run(tool: str, *arguments: object, **options: object) -> Record:
    """All that the tool's `--json` prints."""
    words = [tool, *map(_word, arguments)]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            words += [f"{flag}={key}={each}" for key, each in value.items()]
        elif value is not None:
            words.append(f"{flag}={_word(value)}")
    array = (ctypes.c_char_p * len(words))(*map(os.fsencode, words))
    return Record(json.loads(call_for_bytes("run_tool", array, ctypes.c_size_t(len(words)))))


def table(shell: object, **options: object) -> list[Record]:
    """A record for each range or elevation."""
    return list(run("table", shell, **options)["rows"])


def shot(shell: object, ship: object, **options: object) -> Record:
    """One record, with one for each plate in `plates`."""
    return run("shot", shell, ship, **options)


def sweep(shell: object, ship: object, **options: object) -> list[Record]:
    """A record for each range and angle."""
    return list(run("sweep", shell, ship, **options)["rows"])


def compare(shells: object, ships: object, **options: object) -> list[Record]:
    """The rows of the comparison. Changes are given as `set={"iowa_ap.mass_kg": 1000}`."""
    return list(run("compare", shells=shells, ships=ships, **options)["rows"])


def duel(team1: object, team2: object, **options: object) -> list[Record]:
    """A record for each match."""
    return list(run("duel", team1, team2, **options)["results"])


def records(events: Iterable[v1.Event]) -> list[Record]:
    """A flat record for each event, with its `kind`, and with keys such as `point_m.x`."""
    return [
        {"tick": event.tick, "time_s": event.time_s, "kind": kind} | _flatten(getattr(event, kind))
        for event in events if (kind := event.WhichOneof("kind"))
    ]


def _flatten(message: Any, prefix: str = "") -> Record:
    record: Record = {}
    for field in message.DESCRIPTOR.fields:
        value, key = getattr(message, field.name), prefix + field.name
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            record[key] = [_flatten(each) if field.message_type else each for each in value]
        elif (field.message_type or field.containing_oneof) and not message.HasField(field.name):
            continue
        elif field.message_type:
            record |= _flatten(value, key + ".")
        else:
            record[key] = field.enum_type.values_by_number[value].name if field.enum_type else value
    return record


def _word(value: object) -> str:
    """Numbers in a list get a decimal point, so that no comma seems to separate thousands."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return ",".join(str(each if isinstance(each, str | os.PathLike) else float(each))
                    for each in value)
