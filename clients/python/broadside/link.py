"""Keeps one client connected to one server, across disconnections."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from . import v1
from .connection import Connection, Server
from .errors import Broken, Closed, ConnectionLost

PROTOCOL_VERSION = 1
HEARTBEAT_S_MIN, HEARTBEAT_S_MAX = 0.01, 2.0
BACKOFF_S_MIN, BACKOFF_S_MAX = 0.1, 1.5


@dataclass(frozen=True)
class Timeouts:
    timeout_s: float
    silence_s: float
    give_up_s: float


class Link:
    """Sends the hello and pings, detects timeouts and reconnects. It knows nothing of matches."""

    def __init__(
        self, server: Server, hello: v1.Hello, token: Callable[[], str], timeouts: Timeouts,
        on_drop: Callable[[], None],
    ) -> None:
        self._server, self._token, self._timeouts, self._on_drop = server, token, timeouts, on_drop
        self._hello = hello
        self._hello.protocol_version = PROTOCOL_VERSION
        self._connection: Connection | None = None
        self._end: ConnectionLost | None = None
        self._was_welcomed = False
        self._heartbeat_s = HEARTBEAT_S_MAX
        self._next_ping_s = float("inf")
        self._asked_s: float | None = None  # When the oldest unanswered ping was sent.
        self._give_up_at_s: float | None = None
        self._backoff_s = 0.0
        self._connect_at_s = 0.0
        self._connect(timeouts.timeout_s)

    def send(self, message: v1.ClientMessage) -> None:
        """Discards the message while disconnected. The next `receive` reports any failure."""
        self.check()
        if self._connection:
            self._connection.send(message)

    def ping(self) -> None:
        now_s = time.monotonic()
        self._next_ping_s = now_s + self._heartbeat_s
        self._asked_s = self._asked_s or now_s
        self.send(v1.ClientMessage(ping=v1.Ping(client_time_s=now_s)))

    def receive(self, wait_s: float) -> list[v1.ServerMessage]:
        """Waits at most this long, unless it has to connect. It may return nothing sooner."""
        self.check()
        try:
            if self._connection:
                return self._read(self._connection, wait_s)
            time.sleep(max(min(wait_s, self._connect_at_s - time.monotonic()), 0))
            if time.monotonic() >= self._connect_at_s:
                self._connect(self._timeouts.silence_s)
        except ConnectionLost as cause:
            if isinstance(cause, Broken) or isinstance(cause, Closed) and cause.may_resume:
                self.drop(cause)
            else:
                self.fail(cause)
        return []

    def drop(self, cause: ConnectionLost) -> None:
        """Disconnects, and reconnects after a delay that grows until `reset_backoff`."""
        now_s = time.monotonic()
        if not self._was_welcomed or self._timeouts.give_up_s <= 0:
            self.fail(cause)
        self._give_up_at_s = self._give_up_at_s or now_s + self._timeouts.give_up_s
        if now_s >= self._give_up_at_s:
            self.fail(ConnectionLost(f"gave up trying to resume (give_up_s): {cause}"))
        self._disconnect()
        self._backoff_s = min(max(2 * self._backoff_s, BACKOFF_S_MIN), BACKOFF_S_MAX)
        delay_s = self._backoff_s * random.uniform(0.5, 1)
        self._connect_at_s = min(now_s + delay_s, self._give_up_at_s)
        self._on_drop()

    def reset_backoff(self) -> None:
        self._give_up_at_s = None
        self._backoff_s = 0

    def check(self) -> None:
        if self._end:
            raise self._end

    def close(self, cause: ConnectionLost) -> None:
        self._end = self._end or cause
        self._disconnect()

    def fail(self, cause: ConnectionLost) -> NoReturn:
        self.close(cause)
        raise self._end or cause

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _connect(self, timeout_s: float) -> None:
        self._hello.token = self._token()
        self._connection = Connection(self._server, timeout_s)
        self._next_ping_s = float("inf")
        self._asked_s = time.monotonic() if self._was_welcomed else None
        self.send(v1.ClientMessage(hello=self._hello))

    def _read(self, connection: Connection, wait_s: float) -> list[v1.ServerMessage]:
        if time.monotonic() >= self._next_ping_s:
            self.ping()
        messages = connection.receive(min(wait_s, self._heartbeat_s))
        if messages is None:
            if self._asked_s and time.monotonic() - self._asked_s > self._timeouts.silence_s:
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
        # At a third of the timeout, two pings in a row may be late without either side timing out.
        timeout_s = min(welcome.limits.idle_s_max or float("inf"), self._timeouts.silence_s)
        self._heartbeat_s = min(max(timeout_s / 3, HEARTBEAT_S_MIN), HEARTBEAT_S_MAX)
        self._next_ping_s = time.monotonic() + self._heartbeat_s
        connection.keep_alive(self._heartbeat_s)
