"""The client: one blocking call for each request of the protocol."""

import itertools
import os
import ssl
import time
from collections.abc import Callable, Iterator

from google.protobuf.message import Message

from . import v1
from .connection import Server
from .content import ContentCache
from .envelopes import AnyDirective, AnyOrder, AnyQuery, wrap
from .errors import BroadsideError, ConnectionLost, MatchGone, Refused
from .link import Timeouts
from .match import Match, Update
from .session import Session

# The share of the server's message rate that the client uses. The rest is for pings and network
# jitter.
RATE_SHARE = 0.8
BURST_S = 0.5


class Client:
    """A connected client of a Broadside server. One thread at a time may use it.

    It reads and resumes only during calls, so in a match call `update` several times a second: a
    server closes a client that falls behind. A reply that takes over `timeout_s` ends the client.
    After a drop, or `silence_s` with nothing received, it tries for `give_up_s` to reconnect.

    A `token` that is a function is called for each connection. With `tls` the server's certificate
    must come from the system's roots; a `ca_file` turns TLS on, and takes their place.

    `compact` asks for events and snapshots in about a tenth of the bytes, with rounded figures.
    With a `content_cache`, such as a dict or a shelf, the server sends only content that it lacks.
    """

    def __init__(
        self, host: str = "127.0.0.1", port: int = 7400, *, name: str = "",
        token: str | Callable[[], str] = "", tls: bool = False,
        ca_file: str | os.PathLike[str] | None = None,
        timeout_s: float = 10, silence_s: float = 6, give_up_s: float = 60, compact: bool = True,
        content_cache: ContentCache | None = None,
    ) -> None:
        context = _tls_context(ca_file) if tls or ca_file is not None else None
        self._timeout_s = timeout_s
        self._next_send_s = 0.0
        self._query_ids = itertools.count(1)
        encoding = v1.ENCODING_COMPACT if compact else v1.ENCODING_PLAIN
        hello = v1.Hello(
            player_name=name, encoding=encoding, omit_content=content_cache is not None
        )
        self._session = Session(
            Server(host, port, context, content_cache), hello,
            lambda: token if isinstance(token, str) else token(),
            Timeouts(timeout_s, silence_s, give_up_s),
        )

    @property
    def welcome(self) -> v1.Welcome:
        return self._session.welcome

    @property
    def is_away(self) -> bool:
        """Whether the client is disconnected and trying to resume."""
        return self._session.is_away

    @property
    def resumes(self) -> int:
        return self._session.resumes

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.link.close(ConnectionLost("the client has been closed"))

    def list_matches(self) -> list[v1.MatchInfo]:
        matches: list[v1.MatchInfo] = []
        while True:
            request = v1.ListMatches(after_match_id=matches[-1].match_id if matches else 0)
            page = self._request(request, "match_list").match_list
            matches += page.matches
            if not page.more:
                return matches

    def create_match(self, wish: v1.CreateMatch) -> int:
        """Begins a match without joining it, and returns its id."""
        created = self._request(wish, "match_created").match_created
        _check("to create the match", created.refusal)
        return created.match_id

    def join(
        self, match_id: int = 0, *, role: v1.Role = v1.ROLE_PLAYER, team: int = 0,
        ship_class: str = "",
    ) -> Match:
        """Returns once the match's whole state has come. 0 or empty leaves it to the server."""
        request = v1.Join(role=role, match_id=match_id, team=team, ship_class=ship_class)
        reply = self._request(request, "joined", "join_refused")
        _check("the join", reply.join_refused.refusal)
        match = self._require_match()
        self._wait(match, "snapshot", lambda: match._has_new_snapshot)
        return match

    def leave(self) -> None:
        self._request(v1.Leave(), "left_match")

    def update(self, *, wait: bool = True) -> Update:
        """Takes what has happened since the last update, having waited for a newer snapshot."""
        match = self._require_match()
        # A stepped match sends nothing until its director steps it.
        waits = wait and not (match.is_stepped and match.joined.role == v1.ROLE_DIRECTOR)
        try:
            if not match.ended:
                self._session.read(0)
            if not match._has_new_snapshot and not match.ended:
                self._wait(match, "snapshot", lambda: match._has_new_snapshot or not waits)
        except (ConnectionLost, MatchGone):
            if not match._updates[0]._size():  # Otherwise the next call raises it.
                raise
        return match._take_update()

    def updates(self) -> Iterator[Update]:
        """Every update up to the match's last."""
        match = self._require_match()
        while not match.ended or match._has_new_snapshot:
            yield self.update()

    def give(self, order: AnyOrder) -> int:
        """Sends an order and returns its id at once. A later update has its result."""
        match = self._require_match()
        self._session.link.check()
        if match._gone:
            raise match._gone
        order_id = match._last_order_id + 1
        match._orders.add(self._checked_message(wrap(order, v1.Order(order_id=order_id))))
        match._last_order_id = order_id
        return order_id

    def order(self, order: AnyOrder) -> v1.OrderResult:
        """Gives an order and waits until it is carried out, or raises `Refused` or `ResultLost`."""
        match = self._require_match()
        order_id = self.give(order)
        self._wait(match, "order_result", lambda: match._has_result(order_id))
        result = match._take_result(order_id)
        _check(f"the {type(order).__name__} order", result.refusal)
        return result

    def direct(self, *directives: AnyDirective, step_ticks: int = 0) -> list[v1.DirectiveResult]:
        """Gives a director's batch, and waits for the snapshot after its last tick.

        Each directive has a result, which may be a refusal of that one alone.
        """
        match = self._require_match()
        batch = [wrap(directive, v1.Directive()) for directive in directives]
        result = self.order(v1.Direct(directives=batch, step_ticks=step_ticks))
        tick = result.tick + max(step_ticks if match.is_stepped else 1, 1)
        self._wait(match, "snapshot", lambda: match.snapshot.tick >= tick or bool(match.ended))
        return list(result.results)

    def send_note(self, payload: bytes, *, seat_id: int = 0, team: int = 0) -> None:
        """If the server refuses it, a later update says so. A drop can lose it."""
        note = self._checked_message(v1.Note(payload=payload, seat_id=seat_id, team=team))
        self._wait(self._require_match(), "resume", lambda: not self.is_away)
        self._session.link.send(note)

    def aim(self, query: v1.AimQuery) -> v1.AimAnswer:
        return self.ask(query).aim

    def armor(self, ship_class: str) -> v1.ArmorAnswer:
        """All pages of a ship class's armor, as one."""
        whole = self.ask(v1.ArmorQuery(ship_class=ship_class)).armor
        while (first := len(whole.triangle_plates)) < whole.mesh.triangles_in_all:
            query = v1.ArmorQuery(ship_class=ship_class, first_triangle=first)
            whole.MergeFrom(self.ask(query).armor)
        whole.mesh.first_triangle = 0
        return whole

    def land(self, map_name: str) -> v1.MeshPage:
        """All pages of a map's land, as one."""
        whole = self.ask(v1.LandQuery(map_name=map_name)).land
        while (first := len(whole.corners_m) // 9) < whole.triangles_in_all:
            query = v1.LandQuery(map_name=map_name, first_triangle=first)
            whole.MergeFrom(self.ask(query).land)
        whole.first_triangle = 0
        return whole

    def ask(self, query: AnyQuery) -> v1.Answer:
        """Any of the schema's queries. It retries while the server's rate limit refuses it."""
        give_up_s = time.monotonic() + self._timeout_s
        while True:
            request = wrap(query, v1.Query(query_id=next(self._query_ids)))
            answer = self._request(request, "answer").answer
            if answer.refusal != v1.REFUSAL_TOO_MANY_QUERIES or time.monotonic() > give_up_s:
                _check(f"the {type(query).__name__}", answer.refusal)
                return answer
            time.sleep(1 / max(self.welcome.limits.queries_per_s_max, 1))

    def _require_match(self) -> Match:
        if self._session.match is None:
            raise BroadsideError("the client is in no match; call join() first")
        return self._session.match

    def _request(self, request: Message, *reply_kinds: str) -> v1.ServerMessage:
        return self._session.ask(self._checked_message(request), *reply_kinds)

    def _wait(self, match: Match, kind: str, has_come: Callable[[], bool]) -> None:
        self._session.wait(kind, lambda: has_come() or match._gone is not None)
        if match._gone and not (match.ended and has_come()):
            raise match._gone

    def _checked_message(self, content: Message) -> v1.ClientMessage:
        message = wrap(content, v1.ClientMessage())
        limits = self.welcome.limits
        match = self._session.match
        directs = match and match.joined.role == v1.ROLE_DIRECTOR
        bytes_max = limits.director_frame_bytes_max if directs else limits.frame_bytes_max
        if message.ByteSize() > bytes_max:
            raise ValueError(
                f"the {type(content).__name__} takes {message.ByteSize()} bytes, and the server"
                f" allows {bytes_max}; split it"
            )
        if not directs:
            self._throttle(limits.messages_per_s_max)
        return message

    def _throttle(self, per_s_max: float) -> None:
        """Sleeps if needed to stay under the message rate at which the server disconnects."""
        if per_s_max:
            now_s = time.monotonic()
            interval_s = 1 / (RATE_SHARE * per_s_max)
            self._next_send_s = max(self._next_send_s, now_s - BURST_S) + interval_s
            time.sleep(max(self._next_send_s - now_s, 0))


def _tls_context(ca_file: str | os.PathLike[str] | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise BroadsideError(f"{ca_file}: cannot read PEM certificates from it: {error}") from error


def _check(request: str, refusal: v1.Refusal) -> None:
    if refusal != v1.REFUSAL_UNSPECIFIED:
        raise Refused(request, refusal)
