"""One connection after another to the same server, as the same client."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from . import v1
from .connection import Connection, Server
from .errors import Broken, Closed, ConnectionLost

PROTOCOL_VERSION = 1
BEAT_S_MIN, BEAT_S_MAX = 0.01, 2.0
BACKOFF_S_MIN, BACKOFF_S_MAX = 0.1, 1.5


@dataclass(frozen=True)
class Patience:
    timeout_s: float
    silence_s: float
    give_up_s: float


class Link:
    """Says hello, pings, notices silence and dials again. It knows nothing of matches."""

    def __init__(
        self, server: Server, name: str, token: Callable[[], str], patience: Patience,
        on_drop: Callable[[], None],
    ) -> None:
        self._server, self._token, self._patience, self._on_drop = server, token, patience, on_drop
        self._hello = v1.Hello(protocol_version=PROTOCOL_VERSION, player_name=name)
        self._connection: Connection | None = None
        self._end: ConnectionLost | None = None
        self._was_welcomed = False
        self._beat_s = BEAT_S_MAX
        self._next_ping_s = float("inf")
        self._asked_s: float | None = None  # When the first ping went that nothing has followed.
        self._give_up_at_s: float | None = None
        self._backoff_s = 0.0
        self._dial_at_s = 0.0
        self._dial(patience.timeout_s)

    def send(self, message: v1.ClientMessage) -> None:
        """Between connections it goes nowhere. The next `receive` finds any failure."""
        self.check()
        if self._connection:
            self._connection.send(message)

    def ping(self) -> None:
        now_s = time.monotonic()
        self._next_ping_s = now_s + self._beat_s
        self._asked_s = self._asked_s or now_s
        self.send(v1.ClientMessage(ping=v1.Ping(client_time_s=now_s)))

    def receive(self, wait_s: float) -> list[v1.ServerMessage]:
        """Waits no longer than this, but to connect. It may return nothing sooner."""
        self.check()
        try:
            if self._connection:
                return self._read(self._connection, wait_s)
            time.sleep(max(min(wait_s, self._dial_at_s - time.monotonic()), 0))
            if time.monotonic() >= self._dial_at_s:
                self._dial(self._patience.silence_s)
        except ConnectionLost as cause:
            if isinstance(cause, Broken) or isinstance(cause, Closed) and cause.may_resume:
                self.drop(cause)
            else:
                self.fail(cause)
        return []

    def drop(self, cause: ConnectionLost) -> None:
        """Hangs up, and dials again after a wait that grows with each try until `settle`."""
        now_s = time.monotonic()
        if not self._was_welcomed or self._patience.give_up_s <= 0:
            self.fail(cause)
        self._give_up_at_s = self._give_up_at_s or now_s + self._patience.give_up_s
        if now_s >= self._give_up_at_s:
            self.fail(ConnectionLost(f"gave up trying to resume (give_up_s): {cause}"))
        self._hang_up()
        self._backoff_s = min(max(2 * self._backoff_s, BACKOFF_S_MIN), BACKOFF_S_MAX)
        self._dial_at_s = min(now_s + self._backoff_s * random.uniform(0.5, 1), self._give_up_at_s)
        self._on_drop()

    def settle(self) -> None:
        self._give_up_at_s = None
        self._backoff_s = 0

    def check(self) -> None:
        if self._end:
            raise self._end

    def close(self, cause: ConnectionLost) -> None:
        self._end = self._end or cause
        self._hang_up()

    def fail(self, cause: ConnectionLost) -> NoReturn:
        self.close(cause)
        raise self._end or cause

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _dial(self, timeout_s: float) -> None:
        self._hello.token = self._token()
        self._connection = Connection(self._server, timeout_s)
        self._next_ping_s = float("inf")
        self._asked_s = time.monotonic() if self._was_welcomed else None
        self.send(v1.ClientMessage(hello=self._hello))

    def _read(self, connection: Connection, wait_s: float) -> list[v1.ServerMessage]:
        if time.monotonic() >= self._next_ping_s:
            self.ping()
        messages = connection.receive(min(wait_s, self._beat_s))
        if messages is None:
            if self._asked_s and time.monotonic() - self._asked_s > self._patience.silence_s:
                raise Broken("the server has gone silent (silence_s)")
            return []
        self._asked_s = None
        for message in messages:
            if message.HasField("welcome"):
                self._take_welcome(connection, message.welcome)
        return messages

    def _take_welcome(self, connection: Connection, welcome: v1.Welcome) -> None:
        self._was_welcomed = True
        self._hello.resume_key = welcome.resume_key
        # Two pings in a row may then be late without either side losing patience.
        patience_s = min(welcome.limits.idle_s_max or float("inf"), self._patience.silence_s)
        self._beat_s = min(max(patience_s / 3, BEAT_S_MIN), BEAT_S_MAX)
        self._next_ping_s = time.monotonic() + self._beat_s
        connection.keep_alive(self._beat_s)
