"""One TCP connection, which sends and receives messages."""

import socket
import ssl
import threading
import time
import weakref
from dataclasses import dataclass

from google.protobuf.message import DecodeError

from . import v1
from .compact import CompactDecoder
from .content import ContentCache, ContentFilter
from .errors import Broken, Closed, ConnectionLost
from .framing import FrameReader, to_frame

READ_BYTES_MAX = 1 << 20
NOTHING_YET = (TimeoutError, BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)

# Marks a keep-alive ping. Its pong may stay unread for long, so it is useless for the clock.
UNTIMED_S = -1.0


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    tls: ssl.SSLContext | None
    content_cache: ContentCache | None


class Connection:
    def __init__(self, server: Server, timeout_s: float) -> None:
        try:
            self._socket = socket.create_connection((server.host, server.port), timeout_s)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if server.tls:
                self._socket = server.tls.wrap_socket(self._socket, server_hostname=server.host)
        except OSError as error:
            raise Broken(f"cannot connect to {server.host}:{server.port}: {error}") from error
        self._timeout_s = timeout_s
        self._frames = FrameReader()
        self._decoder = CompactDecoder()
        cache = server.content_cache
        self._content = None if cache is None else ContentFilter(cache, self.send)
        self._end: ConnectionLost | None = None
        self._sent_s = 0.0
        self._lock = threading.RLock()  # Only one thread at a time may use a TLS socket.
        self._closed = threading.Event()

    def keep_alive(self, every_s: float) -> None:
        """Pings from a thread whenever the caller has sent nothing for this long."""
        arguments = weakref.ref(self), self._closed, every_s
        threading.Thread(target=_ping, args=arguments, name="broadside-ping", daemon=True).start()

    def send(self, message: v1.ClientMessage) -> None:
        """`receive` reports any failure, after the server's last messages."""
        with self._lock:
            if self._end or self._closed.is_set():
                return
            self._sent_s = time.monotonic()
            try:
                self._socket.settimeout(self._timeout_s)
                self._socket.sendall(to_frame(message.SerializeToString()))
            except TimeoutError:
                self._end = Broken("the server is not reading what is sent")
            except OSError:
                pass

    def receive(self, wait_s: float) -> list[v1.ServerMessage] | None:
        """The messages that one read completes, or None if no byte came within this time."""
        if self._end:
            raise self._end
        with self._lock:
            data = self._read(wait_s)
        if not data:
            return None
        try:
            parsed = map(v1.ServerMessage.FromString, self._frames.feed(data))
            messages = [each for each in map(self._decoder.decode, parsed) if each is not None]
        except (ValueError, DecodeError) as error:
            raise ConnectionLost(f"the data is not from a Broadside server: {error}") from error
        for index, message in enumerate(messages):
            if message.HasField("closing"):
                # The next call raises it, so that what came before it is not lost.
                self._end = Closed(message.closing)
                del messages[index:]
                break
        return self._content.filter(messages) if self._content else messages

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            self._socket.close()

    def _read(self, wait_s: float) -> bytes:
        """Takes all that is ready, which TLS hands over a record at a time."""
        data = bytearray()
        try:
            self._socket.settimeout(wait_s)
            while len(data) < READ_BYTES_MAX and not self._end:
                piece = self._socket.recv(READ_BYTES_MAX)
                if not piece:
                    self._end = Broken("the server closed the connection without a reason")
                data += piece
                self._socket.settimeout(0)
        except NOTHING_YET:
            pass
        except OSError as error:
            self._end = Broken(f"the connection broke: {error}")
        return bytes(data)


def _ping(owner: "weakref.ref[Connection]", closed: threading.Event, every_s: float) -> None:
    """Holds only a weak reference, so that an abandoned connection is still closed."""
    while not closed.wait(every_s) and (connection := owner()):
        if time.monotonic() - connection._sent_s >= every_s:
            connection.send(v1.ClientMessage(ping=v1.Ping(client_time_s=UNTIMED_S)))
        del connection
