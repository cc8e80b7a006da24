"""What a client knows of its match. None of it depends on the connection that brought it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import v1
from .clock import MatchClock
from .errors import ConnectionLost

# A client that gives orders for ever and never takes an update must not fill its memory.
WAITING_MAX = 1_000_000


@dataclass
class Update:
    """All that has come since the last update. The first one's events begin with the recap's."""

    events: list[v1.Event] = field(default_factory=list)
    results: list[v1.OrderResult] = field(default_factory=list)  # Of `Client.give`.
    notes: list[v1.Note] = field(default_factory=list)
    note_refusals: list[v1.Refusal] = field(default_factory=list)


class Match:
    """A match as of the last message that its client has read."""

    def __init__(self, joined: v1.Joined) -> None:
        self.joined = joined
        self.snapshot = v1.Snapshot()
        self.ships: dict[int, v1.ShipState] = {}  # The snapshot's, by id.
        self.roster: dict[int, v1.ShipJoined] = {}  # Every ship, seen or not, by id.
        self.ended: v1.MatchEnded | None = None  # Set with the last snapshot.

        self._news = Update()
        self._has_new_snapshot = False
        self._ending: v1.MatchEnded | None = None
        self._next_event_number = 1
        self._clock = MatchClock()

    @property
    def is_stepped(self) -> bool:
        return self.joined.settings.kind == v1.MATCH_KIND_STEPPED

    def time_s(self) -> float:
        """The match time now: by the pings while the match runs, or else by the snapshot."""
        estimate_s = self._clock.match_time_s(time.monotonic())
        if estimate_s is None or self.is_stepped or self.ended:
            return self.snapshot.time_s
        return estimate_s

    def _hear(self, message: v1.ServerMessage) -> None:
        match message.WhichOneof("kind"):
            case "snapshot":
                self.snapshot = message.snapshot
                self.ships = {ship.ship_id: ship for ship in self.snapshot.ships}
                self.ended = self._ending
                self._has_new_snapshot = True
            case "recap":
                self._next_event_number = message.recap.next_event_number
                self._add(message.recap.events)
            case "event_batch":
                self._count(message.event_batch)
                self._add(message.event_batch.events)
            case "order_result":
                self._news.results.append(message.order_result)
            case "note":
                self._news.notes.append(message.note)
            case "note_refused":
                self._news.note_refusals.append(message.note_refused.refusal)
            case "pong" if message.pong.match_id == self.joined.match_id:
                self._clock.add(message.pong.client_time_s, message.pong.time_s, time.monotonic())
        if sum(map(len, vars(self._news).values())) > WAITING_MAX:
            raise ConnectionLost(f"over {WAITING_MAX} events and notes wait; call update() sooner")

    def _count(self, batch: v1.EventBatch) -> None:
        if batch.first_number != self._next_event_number:
            raise ConnectionLost(
                f"event {batch.first_number} came where {self._next_event_number} was due"
            )
        self._next_event_number += len(batch.events)

    def _add(self, events: Iterable[v1.Event]) -> None:
        for event in events:
            match event.WhichOneof("kind"):
                case None:
                    continue  # Of a kind that only a newer schema has.
                case "ship_joined":
                    self.roster[event.ship_joined.ship_id] = event.ship_joined
                case "ship_removed":
                    self.roster.pop(event.ship_removed.ship_id, None)
                case "match_ended":
                    self._ending = event.match_ended
            self._news.events.append(event)

    def _take_update(self) -> Update:
        update, self._news = self._news, Update()
        self._has_new_snapshot = False
        return update
