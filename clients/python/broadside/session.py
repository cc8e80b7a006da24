"""The state that outlives a connection: the match, its orders and the pending request."""

import time
from collections.abc import Callable

from . import v1
from .connection import Server
from .errors import Broken, ConnectionLost, MatchGone, Refused
from .link import Link, Timeouts
from .match import Match

TRY_LATER = (v1.REFUSAL_DRAINING, v1.REFUSAL_TOO_MANY_RESUMES)


class Session:
    def __init__(
        self, server: Server, hello: v1.Hello, token: Callable[[], str], timeouts: Timeouts
    ) -> None:
        self.welcome = v1.Welcome()
        self.match: Match | None = None
        self.resumes = 0
        self.is_away = False
        self._timeout_s = timeouts.timeout_s
        self._drops = 0
        self._is_resuming = False
        self._request: v1.ClientMessage | None = None
        self._was_repeated = False
        self._reply_kinds: tuple[str, ...] = ()
        self._reply: v1.ServerMessage | None = None
        self.link = Link(server, hello, token, timeouts, self._on_drop)
        self.wait("welcome", lambda: self.welcome.ByteSize() > 0)

    def ask(self, request: v1.ClientMessage, *reply_kinds: str) -> v1.ServerMessage:
        """Asks again after each drop, until it has the reply."""
        self._request, self._reply_kinds, self._reply = request, reply_kinds, None
        self._was_repeated = False
        try:
            if not self.is_away:
                self.link.send(request)
            self.wait(reply_kinds[0], lambda: self._reply is not None)
        finally:
            self._request = None
        assert self._reply
        return self._reply

    def wait(self, kind: str, has_come: Callable[[], bool]) -> None:
        """Reads until `has_come` is true. Time spent disconnected does not count as waiting."""
        give_up_s = time.monotonic() + self._timeout_s
        while not has_come():
            left_s = give_up_s - time.monotonic()
            if left_s <= 0:
                cause = f"no {kind} came within {self._timeout_s:g} s (timeout_s)"
                if not self.is_away:
                    self.link.fail(ConnectionLost(cause))
                self.link.drop(Broken(cause))
            state = self._drops, self.resumes, self._is_resuming
            self.read(max(left_s, 0))
            if left_s <= 0 or state != (self._drops, self.resumes, self._is_resuming):
                give_up_s = time.monotonic() + self._timeout_s

    def read(self, wait_s: float) -> None:
        if self.match:
            wait_s = min(wait_s, self.match._orders.send_due())
        messages = self.link.receive(wait_s)
        drops = self._drops
        try:
            for message in messages:
                if self._drops == drops:
                    self._handle(message)
        except ConnectionLost as cause:
            self.link.fail(cause)

    def _on_drop(self) -> None:
        self._drops += 1
        self.is_away, self._is_resuming = True, False
        if self.match:
            self.match._orders.hold()

    def _handle(self, message: v1.ServerMessage) -> None:
        kind = message.WhichOneof("kind")
        refusal = message.join_refused.refusal
        if kind == "welcome":
            self.welcome = message.welcome
            if self.is_away:
                self._resume_or_finish()
        elif refusal in TRY_LATER and (self._is_resuming or self._was_repeated):
            self.link.drop(Broken(str(Refused("the resume", refusal))))
        elif self.match and self._is_resuming and kind in ("joined", "join_refused"):
            if kind == "joined":
                self.match._resume(message.joined, self.welcome)
                self.link.ping()
            else:
                self.match._lose(MatchGone(refusal))
            self._finish_reconnect()
        else:
            self._dispatch(message)
            if self._request and kind in self._reply_kinds:
                self._request, self._reply = None, message
                self.link.reset_backoff()

    def _dispatch(self, message: v1.ServerMessage) -> None:
        if message.HasField("joined"):
            self.match = Match(message.joined, self.welcome, self.link.send)
            self.link.ping()
        elif message.HasField("left_match"):
            self.match = None
        elif self.match:
            self.match._handle(message)

    def _resume_or_finish(self) -> None:
        if self.match and not self.match.ended and not self.match._gone:
            self._is_resuming = True
            self.link.send(v1.ClientMessage(join=self.match._resume_request()))
        else:
            self._finish_reconnect()

    def _finish_reconnect(self) -> None:
        self.is_away = self._is_resuming = False
        self.resumes += 1
        if self.match and self.match.ended:
            self.match._lose(MatchGone(v1.REFUSAL_NO_SUCH_MATCH))
        if self._request:
            self._was_repeated = True
            self.link.send(self._request)
        else:
            self.link.reset_backoff()
