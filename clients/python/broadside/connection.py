"""One TCP connection, which knows messages and nothing of matches."""

import socket
from collections.abc import Iterator
from typing import NoReturn

from google.protobuf.message import DecodeError

from . import v1
from .errors import Closed, ConnectionLost
from .framing import FrameReader, to_frame

READ_BYTES_MAX = 1 << 20


class Connection:
    def __init__(self, host: str, port: int, timeout_s: float) -> None:
        try:
            self._socket = socket.create_connection((host, port), timeout_s)
        except OSError as error:
            raise ConnectionLost(f"cannot connect to {host}:{port}: {error}") from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._timeout_s = timeout_s
        self._frames = FrameReader()
        self._end: ConnectionLost | None = None

    def send(self, message: v1.ClientMessage) -> None:
        self._prepare(self._timeout_s)
        try:
            self._socket.sendall(to_frame(message.SerializeToString()))
        except ConnectionError:
            pass  # The next read finds it, after whatever the server said last.
        except OSError as error:
            self.fail(ConnectionLost(f"cannot send to the server: {error}"))

    def receive(self, wait_s: float) -> Iterator[v1.ServerMessage]:
        """Reads once, waiting no longer than this, and yields what that completes."""
        self._prepare(wait_s)
        try:
            data = self._socket.recv(READ_BYTES_MAX)
        except (TimeoutError, BlockingIOError):
            return
        except OSError as error:
            self.fail(ConnectionLost(f"the connection broke: {error}"))
        if not data:
            self.fail(ConnectionLost("the server hung up, and gave no reason"))
        try:
            messages = [v1.ServerMessage.FromString(frame) for frame in self._frames.feed(data)]
        except (ValueError, DecodeError) as error:
            self.fail(ConnectionLost(f"what came is not from a Broadside server: {error}"))
        for message in messages:
            if message.HasField("closing"):
                # The next call raises it, so that what came before it is not lost.
                return self.close(Closed(message.closing))
            yield message

    def close(self, cause: ConnectionLost) -> None:
        self._end = self._end or cause
        self._socket.close()

    def fail(self, cause: ConnectionLost) -> NoReturn:
        self.close(cause)
        raise self._end or cause

    def _prepare(self, wait_s: float) -> None:
        if self._end:
            raise self._end
        self._socket.settimeout(wait_s)
