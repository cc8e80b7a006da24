"""A proxy on loopback that acts as a poor network between one client and a server."""

import contextlib
import queue
import socket
import threading
import time

PIECE_BYTES = 400


class SlowLink:
    """Each way, it delays bytes and caps their rate. While it is stalled, none pass."""

    def __init__(self, server_port, delay_s, bytes_per_s):
        self._server_port, self._delay_s, self._bytes_per_s = server_port, delay_s, bytes_per_s
        self._stalled_until_s = 0
        self._sockets = [socket.create_server(("127.0.0.1", 0))]
        self.port = self._sockets[0].getsockname()[1]

    def __enter__(self):
        self._start(self._accept)
        return self

    def __exit__(self, *_):
        for each in self._sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def stall(self, seconds):
        self._stalled_until_s = time.monotonic() + seconds

    @staticmethod
    def _start(work, *arguments):
        def run():
            with contextlib.suppress(OSError):
                work(*arguments)
        threading.Thread(target=run, daemon=True).start()

    def _accept(self):
        near = self._sockets[0].accept()[0]
        far = socket.create_connection(("127.0.0.1", self._server_port))
        self._sockets += [near, far]
        for source, sink in (near, far), (far, near):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            pieces = queue.SimpleQueue()
            self._start(self._read, source, pieces)
            self._start(self._write, pieces, sink)

    def _read(self, source, pieces):
        while piece := source.recv(PIECE_BYTES):
            pieces.put((time.monotonic() + self._delay_s, piece))

    def _write(self, pieces, sink):
        free_s = 0
        while True:
            due_s, piece = pieces.get()
            while (wait_s := max(due_s, free_s, self._stalled_until_s) - time.monotonic()) > 0:
                time.sleep(wait_s)
            sink.sendall(piece)
            free_s = max(due_s, free_s, self._stalled_until_s) + len(piece) / self._bytes_per_s
