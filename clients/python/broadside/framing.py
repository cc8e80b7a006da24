"""Messages on a stream of bytes, each behind its length as a varint."""

from collections.abc import Iterator

# This is far above what a server sends, since it splits even a recap into frames of about 1 MiB.
MESSAGE_BYTES_MAX = 64 << 20
LENGTH_BYTES_MAX = 5


def varint(number: int) -> bytes:
    data = bytearray()
    while number > 0x7F:
        data.append(number & 0x7F | 0x80)
        number >>= 7
    data.append(number)
    return bytes(data)


def to_frame(message: bytes) -> bytes:
    return varint(len(message)) + message


class FrameReader:
    """Cuts a stream into messages, however the network split it."""

    def __init__(self) -> None:
        self._unread = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Yields the messages that are now whole. Raises ValueError for a bad length."""
        self._unread += data
        while (span := self._next_span()) and span.stop <= len(self._unread):
            message = bytes(self._unread[span])
            del self._unread[:span.stop]
            yield message

    def _next_span(self) -> slice | None:
        size = 0
        for index, byte in enumerate(self._unread[:LENGTH_BYTES_MAX], 1):
            size |= (byte & 0x7F) << 7 * (index - 1)
            if size > MESSAGE_BYTES_MAX or (byte > 0x7F and index == LENGTH_BYTES_MAX):
                raise ValueError("a frame's length is too large")
            if byte <= 0x7F:
                return slice(index, index + size)
        return None
