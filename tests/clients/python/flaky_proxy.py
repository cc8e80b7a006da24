"""A proxy on loopback that fails when it is told to."""

import contextlib
import random
import selectors
import socket
import threading


class FlakyProxy:
    """It can cut each connection after a random number of bytes from the server."""

    def __init__(self, server_port, cut_within_bytes=None, seed=1):
        self.server_port = server_port
        self.is_down = False  # It hangs up on everyone.
        self._cut_within_bytes = cut_within_bytes
        self._random = random.Random(seed)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._peers, self._bytes_left, self._muted, self._to_server = {}, {}, set(), set()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._run)
        self._is_over = False

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._is_over = True
        self._thread.join()
        self.cut()
        self._listener.close()
        self._selector.close()

    def cut(self):
        with self._lock:
            while self._peers:
                self._close(next(iter(self._peers)))

    def be_flaky(self, cut_within_bytes):
        with self._lock:
            self._cut_within_bytes = cut_within_bytes
            for end in self._to_server:
                self._choose_cut(end)

    def mute(self):
        """Discards all that the server sends from now on, on the open connections only."""
        with self._lock:
            self._muted |= self._to_server

    def _run(self):
        while not self._is_over:
            ready = self._selector.select(0.02)
            with self._lock:
                for key, _ in ready:
                    if key.fileobj is self._listener:
                        self._accept()
                    elif key.fileobj in self._peers:
                        self._carry(key.fileobj)

    def _accept(self):
        near = self._listener.accept()[0]
        if self.is_down:
            return near.close()
        far = socket.create_connection(("127.0.0.1", self.server_port))
        self._peers |= {near: far, far: near}
        self._to_server.add(far)
        self._choose_cut(far)
        for end in near, far:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._selector.register(end, selectors.EVENT_READ)

    def _choose_cut(self, end):
        self._bytes_left.pop(end, None)
        if self._cut_within_bytes:
            self._bytes_left[end] = self._random.randint(1, self._cut_within_bytes)

    def _carry(self, end):
        data = b""
        with contextlib.suppress(OSError):
            data = end.recv(self._bytes_left.get(end, 65536))
            if end not in self._muted:
                self._peers[end].sendall(data)
        if end in self._bytes_left:
            self._bytes_left[end] -= len(data)
        if not data or self._bytes_left.get(end) == 0:
            self._close(end)

    def _close(self, end):
        for each in end, self._peers[end]:
            del self._peers[each]
            self._to_server.discard(each)
            self._selector.unregister(each)
            each.close()
