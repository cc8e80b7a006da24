"""A client's state in one match, which outlasts any one connection."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from . import v1
from .clock import MatchClock
from .connection import UNTIMED_S
from .errors import ConnectionLost, MatchGone, ResultLost
from .orders import OrderQueue
from .state import MatchState

# A client that gives orders for ever and never takes an update must not fill its memory.
WAITING_MAX = 1_000_000


@dataclass
class Update:
    """All that has come since the last update. The first one's events begin with the recap's."""

    events: list[v1.Event] = field(default_factory=list)
    results: list[v1.OrderResult] = field(default_factory=list)  # From `Client.give`.
    notes: list[v1.Note] = field(default_factory=list)
    note_refusals: list[v1.Refusal] = field(default_factory=list)
    lost_results: list[int] = field(default_factory=list)  # Orders whose results were lost.
    fresh: bool = False  # Events were missed, so discard old state. A new recap follows.
    players: list[v1.PlayerStatus] = field(default_factory=list)  # Only for a director.

    def _size(self) -> int:
        return sum(len(each) for each in vars(self).values() if isinstance(each, list))


class Match(MatchState):
    """A match as of the last message that its client has read."""

    def __init__(
        self, joined: v1.Joined, welcome: v1.Welcome, send: Callable[[v1.ClientMessage], None]
    ) -> None:
        super().__init__()
        self.joined = joined
        self.ship_id = joined.ship_id  # The ship of this client's seat, which a respawn changes.
        self.content = joined.content if joined.HasField("content") else welcome.content
        self.snapshot = v1.Snapshot()
        self.ships: dict[int, v1.ShipState] = {}  # The snapshot's, by id.
        self.players: dict[int, v1.PlayerStatus] = {}  # By seat. Only a director is told.
        self.ended: v1.MatchEnded | None = None  # Set with the last snapshot.
        self.lost_events = 0  # The number of events that were missed while disconnected.

        self._updates = [Update()]  # Each fresh state starts a new update.
        self._has_new_snapshot = False
        self._ending: v1.MatchEnded | None = None
        self._gone: MatchGone | None = None
        self._next_event_number = 0  # 0 until it has first had the whole state.
        self._recap: v1.Recap | None = v1.Recap()  # The parts of a pending recap so far.
        self._clock = MatchClock()
        self._orders = OrderQueue(send)
        self._last_order_id = joined.last_order_id

    @property
    def is_stepped(self) -> bool:
        return self.joined.settings.kind == v1.MATCH_KIND_STEPPED

    def time_s(self) -> float:
        """The match time now: by the pings while the match runs, or else by the snapshot."""
        estimate_s = self._clock.match_time_s(time.monotonic())
        if estimate_s is None or self.is_stepped or self.ended:
            return self.snapshot.time_s
        return estimate_s

    def _resume_request(self) -> v1.Join:
        number = self._next_event_number if self._recap is None else 0
        resume = v1.Resume(epoch=self.joined.epoch, next_event_number=number)
        return v1.Join(role=self.joined.role, match_id=self.joined.match_id, resume=resume)

    def _resume(self, joined: v1.Joined, welcome: v1.Welcome) -> None:
        self.joined = joined
        self.ship_id = joined.ship_id
        self.players.clear()  # The server sends them all again.
        self.content = joined.content if joined.HasField("content") else welcome.content
        self._recap = None if joined.resumption == v1.RESUMPTION_CONTINUED else v1.Recap()
        self._clock = MatchClock()
        self._orders.release(joined, welcome.limits)

    def _lose(self, gone: MatchGone) -> None:
        self._gone = gone
        if self._ending and not self.ended:  # Only the last snapshot is missing.
            self.ended, self._has_new_snapshot = self._ending, True

    def _handle(self, message: v1.ServerMessage) -> None:
        match message.WhichOneof("kind"):
            case "snapshot":
                self._close_recap()
                self.snapshot = message.snapshot
                self.ships = {ship.ship_id: ship for ship in self.snapshot.ships}
                self.smoke = [puff for puff in self.smoke if puff.ends_s > self.snapshot.time_s]
                self.ended = self._ending
                self._has_new_snapshot = True
                self._updates[-1].lost_results += self._orders.take_unanswered()
            case "recap" if self._recap is not None:
                self._recap.MergeFrom(message.recap)
            case "event_batch":
                self._close_recap()
                self._add(self._new_events(message.event_batch))
            case "order_result":
                self._orders.answer(message.order_result.order_id)
                self._updates[-1].results.append(message.order_result)
            case "player_status":
                self._add_player(message.player_status)
            case "note":
                self._updates[-1].notes.append(message.note)
            case "note_refused":
                self._updates[-1].note_refusals.append(message.note_refused.refusal)
            case "pong" if message.pong.match_id == self.joined.match_id:
                if (sent_s := message.pong.client_time_s) != UNTIMED_S:
                    self._clock.add(sent_s, message.pong.time_s, time.monotonic())
        if sum(update._size() for update in self._updates) > WAITING_MAX:
            raise ConnectionLost(f"over {WAITING_MAX} events and notes wait; call update() sooner")

    def _close_recap(self) -> None:
        recap, self._recap = self._recap, None
        if recap is None:
            return
        if self._next_event_number:
            self.lost_events += max(recap.next_event_number - self._next_event_number, 0)
            self._updates = [each for each in self._updates if each._size()] + [Update(fresh=True)]
        self._next_event_number = recap.next_event_number
        self._clear()
        self._add(recap.events)

    def _new_events(self, batch: v1.EventBatch) -> list[v1.Event]:
        if batch.first_number > self._next_event_number:
            raise ConnectionLost(
                f"event {batch.first_number} came where {self._next_event_number} was due"
            )
        events = list(batch.events)[self._next_event_number - batch.first_number:]
        self._next_event_number += len(events)
        return events

    def _add(self, events: Iterable[v1.Event]) -> None:
        for event in events:
            match event.WhichOneof("kind"):
                case None:
                    continue  # Only a newer schema has this kind.
                case "ship_joined" if event.ship_joined.seat_id == self.joined.seat_id != 0:
                    self.ship_id = max(self.ship_id, event.ship_joined.ship_id)
                case "match_ended":
                    self._ending = event.match_ended
            self._apply(event)
            self._updates[-1].events.append(event)

    def _add_player(self, status: v1.PlayerStatus) -> None:
        self.players[status.seat_id] = status
        if status.has_lost_seat:
            del self.players[status.seat_id]
        self._updates[-1].players.append(status)

    def _has_result(self, order_id: int) -> bool:
        return any(
            order_id in update.lost_results
            or any(result.order_id == order_id for result in reversed(update.results))
            for update in self._updates
        )

    def _take_result(self, order_id: int) -> v1.OrderResult:
        for update in self._updates:
            if order_id in update.lost_results:
                update.lost_results.remove(order_id)
            for result in reversed(update.results):
                if result.order_id == order_id:
                    update.results.remove(result)
                    return result
        raise ResultLost(order_id)

    def _take_update(self) -> Update:
        update = self._updates.pop(0)
        if not self._updates:
            self._updates.append(Update())
            self._has_new_snapshot = False
        return update
