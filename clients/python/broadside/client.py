"""The client: one blocking call for each thing that the protocol lets it ask."""

import itertools
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from google.protobuf.message import Message

from . import v1
from .connection import Connection
from .errors import BroadsideError, ConnectionLost, Refused
from .match import Match, Update

PROTOCOL_VERSION = 1
PING_INTERVAL_S = 2

AnyOrder = v1.Steer | v1.Aim | v1.Fire | v1.Repair | v1.Direct
AnyDirective = (
    v1.SpawnShip | v1.PoseShip | v1.RemoveShip | v1.FireShell
    | v1.DamageShip | v1.HealShip | v1.TuneShip | v1.EndMatch
)
Envelope = TypeVar("Envelope", bound=Message)


class Client:
    """A connection to a server, which has said hello. One thread at a time may use it.

    It reads only during calls, so in a match call `update` several times a second: a server closes
    a client that falls behind. A reply that takes over `timeout_s` ends the connection.
    """

    def __init__(
        self, host: str = "127.0.0.1", port: int = 7400, *, name: str = "", timeout_s: float = 10
    ) -> None:
        hello = v1.Hello(protocol_version=PROTOCOL_VERSION, player_name=name)
        self._timeout_s = timeout_s
        self._connection = Connection(host, port, timeout_s)
        self._match: Match | None = None
        self._ids = itertools.count(1)
        self._next_ping_s = 0.0
        self._connection.send(v1.ClientMessage(hello=hello))
        self.welcome = self._reply("welcome").welcome

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close(ConnectionLost("the client has been closed"))

    def list_matches(self) -> list[v1.MatchInfo]:
        matches: list[v1.MatchInfo] = []
        while True:
            self._send(v1.ListMatches(after_match_id=matches[-1].match_id if matches else 0))
            page = self._reply("match_list").match_list
            matches += page.matches
            if not page.more:
                return matches

    def create_match(self, wish: v1.CreateMatch) -> int:
        """Begins a match without joining it, and returns its id."""
        self._send(wish)
        created = self._reply("match_created").match_created
        _check("to create the match", created.refusal)
        return created.match_id

    def join(
        self, match_id: int = 0, *, role: v1.Role = v1.ROLE_PLAYER, team: int = 0,
        ship_class: str = "",
    ) -> Match:
        """Returns once the match's whole state has come. 0 or empty leaves it to the server."""
        self._send(v1.Join(role=role, match_id=match_id, team=team, ship_class=ship_class))
        _check("the join", self._reply("joined", "join_refused").join_refused.refusal)
        match = self._joined()
        self._wait("snapshot", lambda: match._has_new_snapshot)
        return match

    def leave(self) -> None:
        self._send(v1.Leave())
        self._reply("left_match")

    def update(self, *, wait: bool = True) -> Update:
        """Takes what has happened since the last update, having waited for a newer snapshot."""
        match = self._joined()
        if not match._has_new_snapshot and not match.ended:
            self._read(0)
            if wait:
                self._wait("snapshot", lambda: match._has_new_snapshot)
        return match._take_update()

    def updates(self) -> Iterator[Update]:
        """Every update up to the match's last."""
        match = self._joined()
        while not match.ended or match._has_new_snapshot:
            yield self.update()

    def give(self, order: AnyOrder) -> int:
        """Sends an order and returns its id at once. A later update has its result."""
        self._joined()
        message = _wrap(order, v1.Order(order_id=next(self._ids)))
        self._send(message)
        return message.order_id

    def order(self, order: AnyOrder) -> v1.OrderResult:
        """Gives an order, and waits until it has been carried out or raises `Refused`."""
        results = self._joined()._news.results
        order_id = self.give(order)
        self._wait("order_result", lambda: any(r.order_id == order_id for r in reversed(results)))
        result = next(r for r in reversed(results) if r.order_id == order_id)
        results.remove(result)
        _check(f"the {type(order).__name__} order", result.refusal)
        return result

    def direct(self, *directives: AnyDirective, step_ticks: int = 0) -> list[v1.DirectiveResult]:
        """Gives a director's batch, and waits for the snapshot after its last tick.

        Each directive has a result, which may be a refusal of that one alone.
        """
        match = self._joined()
        batch = [_wrap(directive, v1.Directive()) for directive in directives]
        result = self.order(v1.Direct(directives=batch, step_ticks=step_ticks))
        tick = result.tick + max(step_ticks if match.is_stepped else 1, 1)
        self._wait("snapshot", lambda: match.snapshot.tick >= tick or match.ended is not None)
        return list(result.results)

    def send_note(self, payload: bytes, *, seat_id: int = 0, team: int = 0) -> None:
        """If the server refuses it, a later update says so."""
        self._joined()
        self._send(v1.Note(payload=payload, seat_id=seat_id, team=team))

    def aim(self, query: v1.AimQuery) -> v1.AimAnswer:
        return self._ask(query).aim

    def armor(self, ship_class: str) -> v1.ArmorAnswer:
        """All pages of a ship class's armor, as one."""
        whole = self._ask(v1.ArmorQuery(ship_class=ship_class)).armor
        while (first := len(whole.triangle_plates)) < whole.mesh.triangles_in_all:
            query = v1.ArmorQuery(ship_class=ship_class, first_triangle=first)
            whole.MergeFrom(self._ask(query).armor)
        whole.mesh.first_triangle = 0
        return whole

    def land(self, map_name: str) -> v1.MeshPage:
        """All pages of a map's land, as one."""
        whole = self._ask(v1.LandQuery(map_name=map_name)).land
        while (first := len(whole.corners_m) // 9) < whole.triangles_in_all:
            whole.MergeFrom(self._ask(v1.LandQuery(map_name=map_name, first_triangle=first)).land)
        whole.first_triangle = 0
        return whole

    def _ask(self, query: v1.AimQuery | v1.ArmorQuery | v1.LandQuery) -> v1.Answer:
        """Waits its turn if the server's rate limit says so."""
        give_up_s = time.monotonic() + self._timeout_s
        while True:
            self._send(_wrap(query, v1.Query(query_id=next(self._ids))))
            answer = self._reply("answer").answer
            if answer.refusal != v1.REFUSAL_TOO_MANY_QUERIES or time.monotonic() > give_up_s:
                _check(f"the {type(query).__name__}", answer.refusal)
                return answer
            time.sleep(1 / max(self.welcome.limits.queries_per_s_max, 1))

    def _joined(self) -> Match:
        if self._match is None:
            raise BroadsideError("the client is in no match; call join() first")
        return self._match

    def _send(self, content: Message) -> None:
        message = _wrap(content, v1.ClientMessage())
        limits = self.welcome.limits
        directs = self._match and self._match.joined.role == v1.ROLE_DIRECTOR
        bytes_max = limits.director_frame_bytes_max if directs else limits.frame_bytes_max
        if message.ByteSize() > bytes_max:
            raise ValueError(
                f"the {type(content).__name__} takes {message.ByteSize()} bytes, and the server"
                f" allows {bytes_max}; split it"
            )
        self._connection.send(message)

    def _reply(self, *kinds: str) -> v1.ServerMessage:
        give_up_s = time.monotonic() + self._timeout_s
        while True:
            for message in self._read(self._time_left_s(give_up_s, kinds[0])):
                if message.WhichOneof("kind") in kinds:
                    return message

    def _wait(self, kind: str, has_come: Callable[[], bool]) -> None:
        give_up_s = time.monotonic() + self._timeout_s
        while not has_come():
            self._read(self._time_left_s(give_up_s, kind))

    def _time_left_s(self, give_up_s: float, kind: str) -> float:
        left_s = give_up_s - time.monotonic()
        if left_s <= 0:
            cause = f"no {kind} came within {self._timeout_s:g} s (timeout_s)"
            self._connection.fail(ConnectionLost(cause))
        return left_s

    def _read(self, wait_s: float) -> list[v1.ServerMessage]:
        if self._match and time.monotonic() >= self._next_ping_s:
            self._next_ping_s = time.monotonic() + PING_INTERVAL_S
            self._send(v1.Ping(client_time_s=time.monotonic()))
        messages = list(self._connection.receive(wait_s))
        try:
            for message in messages:
                self._hear(message)
        except ConnectionLost as cause:
            self._connection.fail(cause)
        return messages

    def _hear(self, message: v1.ServerMessage) -> None:
        if message.HasField("joined"):
            self._match = Match(message.joined)
            self._next_ping_s = 0
        elif message.HasField("left_match"):
            self._match = None
        elif self._match:
            self._match._hear(message)


def _wrap(content: Message, envelope: Envelope) -> Envelope:
    """Puts a message into the one field of an envelope that has its type."""
    for field in envelope.DESCRIPTOR.fields:
        if field.message_type is content.DESCRIPTOR:
            getattr(envelope, field.name).SetInParent()
            getattr(envelope, field.name).CopyFrom(content)
            return envelope
    raise TypeError(f"a {type(content).__name__} is no kind of {type(envelope).__name__}")


def _check(request: str, refusal: v1.Refusal) -> None:
    if refusal != v1.REFUSAL_UNSPECIFIED:
        raise Refused(request, refusal)
