"""What can go wrong between a client and its server."""

from . import v1


class BroadsideError(Exception):
    """The base of all others."""


class Refused(BroadsideError):
    """The server turned a request down. The connection is still good."""

    def __init__(self, request: str, refusal: v1.Refusal) -> None:
        name = v1.Refusal.Name(refusal) if refusal in v1.Refusal.values() else refusal
        super().__init__(f"the server refused {request}: {name}")
        self.refusal = refusal


class ConnectionLost(BroadsideError):
    """The connection is over, or was never made. Every later call raises the same."""


class Closed(ConnectionLost):
    """The server ended the connection, and said why."""

    def __init__(self, closing: v1.Closing) -> None:
        super().__init__(f"the server closed the connection: {closing.detail}")
        self.reason = closing.reason
