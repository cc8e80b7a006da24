"""Content that the client keeps by its hash, so that a server need not send it again."""

from collections import deque
from collections.abc import Callable, MutableMapping

from google.protobuf.message import DecodeError

from . import v1
from .errors import Broken

ContentCache = MutableMapping[str, bytes]
QUERY_ID = 2**32 - 1


class ContentFilter:
    """Puts the content back into the `welcome` and `joined` of a connection that left it out.

    Messages wait here, in order, while content that the cache lacks is fetched.
    """

    def __init__(self, cache: ContentCache, send: Callable[[v1.ClientMessage], None]) -> None:
        self._cache, self._send = cache, send
        self._waiting: deque[v1.ServerMessage] = deque()
        self._welcome_hash = ""
        self._missing_hash = ""

    def filter(self, messages: list[v1.ServerMessage]) -> list[v1.ServerMessage]:
        for message in messages:
            if not self._missing_hash or message.answer.query_id != QUERY_ID:
                self._waiting.append(message)
            elif message.answer.HasField("content"):
                self._cache[self._missing_hash] = message.answer.content.data
                self._missing_hash = ""
            else:
                raise Broken("the server refused to send its content")
        ready = []
        while self._waiting and not self._missing_hash and self._complete(self._waiting[0]):
            ready.append(self._waiting.popleft())
        return ready

    def _complete(self, message: v1.ServerMessage) -> bool:
        if message.HasField("welcome"):
            self._welcome_hash = message.welcome.content_hash
            return not self._welcome_hash or self._fill(message.welcome)
        if message.HasField("joined") and message.joined.content_hash != self._welcome_hash:
            return self._fill(message.joined)
        return True

    def _fill(self, message: v1.Welcome | v1.Joined) -> bool:
        try:
            message.content.ParseFromString(self._cache[message.content_hash])
            return True
        except (KeyError, DecodeError):
            self._missing_hash = message.content_hash
            query = v1.ContentQuery(content_hash=message.content_hash)
            self._send(v1.ClientMessage(query=v1.Query(query_id=QUERY_ID, content=query)))
            return False
