"""Turns the compact encoding into plain messages. docs/compact.md has the format."""

import struct
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from . import v1
from .framing import MESSAGE_BYTES_MAX, varint

ZERO_RUN_MAX = 16
RATE_TICKS = 64
SLOTS_PER_LIST = 8
VARINT, FIXED64, DELIMITED, FIXED32 = 0, 1, 2, 5
WIRE_TYPES = {
    v1.COMPACT_TYPE_MESSAGE: DELIMITED, v1.COMPACT_TYPE_NAME: DELIMITED,
    v1.COMPACT_TYPE_FLOAT: FIXED32, v1.COMPACT_TYPE_DOUBLE: FIXED64,
}


class Field(NamedTuple):
    """A `CompactField` as a tuple, which is quicker to read."""

    type: int
    tag: bytes
    scale: int
    slot: int
    fields: list["Field"]


def _field(field: v1.CompactField) -> Field:
    tag = varint(field.number << 3 | WIRE_TYPES.get(field.type, VARINT))
    return Field(field.type, tag, field.scale, field.slot, [_field(each) for each in field.fields])


class CompactDecoder:
    """Decodes the messages of one connection. It raises ValueError for a malformed one."""

    def __init__(self) -> None:
        self._event: list[Field] = []
        self._ship: list[Field] = []
        self._names = [b""]
        self._tick = 0
        self._tick_hz = 0.0
        self._ships: dict[int, tuple[list[int], dict[int, int]]] = {}  # Values and rates by column.
        self._bytes_left = 0

    def decode(self, message: v1.ServerMessage) -> v1.ServerMessage | None:
        """Give it every message in order. It returns None for one that is only for the decoder."""
        self._bytes_left = MESSAGE_BYTES_MAX
        try:
            match message.WhichOneof("kind"):
                case "welcome":
                    layout = message.welcome.compact_layout
                    self._event = [_field(field) for field in layout.event]
                    self._ship = [_field(field) for field in layout.ship]
                case "compact_names":
                    added = message.compact_names
                    self._names[1 + added.kept:] = [name.encode() for name in added.names]
                    return None
                case "compact_events":
                    return self._events(message.compact_events)
                case "compact_snapshot":
                    return self._snapshot(message.compact_snapshot)
        except (IndexError, StopIteration, ZeroDivisionError) as error:
            raise ValueError("a compact message is malformed") from error
        return message

    def _events(self, compact: v1.CompactEvents) -> v1.ServerMessage:
        changes = _expand_zeros(compact)
        previous: defaultdict[int, int] = defaultdict(int)

        def take(slot: int) -> int:
            previous[slot] += next(changes)
            return previous[slot]

        message = v1.ServerMessage()
        if compact.is_recap:
            message.recap.next_event_number = compact.number
        else:
            message.event_batch.first_number = compact.number
        events = message.recap.events if compact.is_recap else message.event_batch.events
        for _ in range(compact.count):
            events.add().ParseFromString(self._read_all(self._event, take, 0))
        return message

    def _snapshot(self, compact: v1.CompactSnapshot) -> v1.ServerMessage:
        if compact.is_keyframe:
            self._ships.clear()
            self._tick_hz = compact.tick_hz
        for ship_id in compact.gone_ids:
            self._ships.pop(ship_id, None)
        for values, rates in self._ships.values():
            for column, rate in rates.items():
                values[column] += (
                    int(rate * compact.tick / RATE_TICKS) - int(rate * self._tick / RATE_TICKS))
        self._tick = compact.tick
        self._correct(iter(compact.changes))

        message = v1.ServerMessage()
        message.snapshot.tick = self._tick
        message.snapshot.time_s = self._tick / self._tick_hz
        for ship_id in sorted(self._ships):
            row = iter(self._ships[ship_id][0])
            ship = self._read_all(self._ship, lambda _: next(row, 0), 0)
            message.snapshot.ships.add().ParseFromString(ship)
        return message

    def _correct(self, changes: Iterator[int]) -> None:
        for ship_id in changes:
            values, rates = self._ships.setdefault(ship_id, ([], {}))
            column = -1
            for _ in range(next(changes)):
                column += 1 + next(changes)
                added = max(column + 1 - len(values), 0)
                self._spend(8 * added)
                values += [0] * added
                values[column] += next(changes)
                if rate := rates.pop(column, 0) + next(changes):
                    rates[column] = rate

    def _read_all(self, fields: list[Field], take: Callable[[int], int], element: int) -> bytes:
        data = b"".join([self._read(field, take, element, False) for field in fields])
        self._spend(1 + len(fields))
        return data

    def _read(self, field: Field, take: Callable[[int], int], element: int, is_set: bool) -> bytes:
        """A value of 0 is written only where its presence counts: in a list or a choice."""
        kind, tag, scale, slot, fields = field
        if kind == v1.COMPACT_TYPE_MESSAGE:
            data = self._read_all(fields, take, element)
            return tag + varint(len(data)) + data
        n = take(slot + element % SLOTS_PER_LIST)
        if n == 0 and not is_set:
            return b""
        match kind:
            case v1.COMPACT_TYPE_FLOAT:
                return tag + struct.pack("<f", n / scale)
            case v1.COMPACT_TYPE_UNSIGNED:
                return tag + varint(n * scale)
            case v1.COMPACT_TYPE_SIGNED:
                return tag + varint(2 * abs(n) * scale - (n < 0))
            case v1.COMPACT_TYPE_DOUBLE:
                return tag + struct.pack("<d", n / scale)
            case v1.COMPACT_TYPE_NAME:
                self._spend(len(self._names[n]))
                return tag + varint(len(self._names[n])) + self._names[n]
            case v1.COMPACT_TYPE_CHOICE:
                return self._read(fields[n - 1], take, element, True)
            case v1.COMPACT_TYPE_LIST:
                self._spend(abs(n))
                return b"".join([self._read(fields[0], take, each, True) for each in range(n)])
        raise ValueError("a compact field has an unknown type")

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise ValueError("a compact message decodes to too much")


def _expand_zeros(compact: v1.CompactEvents) -> Iterator[int]:
    for change in compact.changes:
        if 0 < change <= ZERO_RUN_MAX:
            yield from [0] * change
        else:
            yield change - ZERO_RUN_MAX if change > 0 else change
