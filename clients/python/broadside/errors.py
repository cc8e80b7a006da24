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


class MatchGone(Refused):
    """After a drop, the match would not have the client back. It may join another."""

    def __init__(self, refusal: v1.Refusal) -> None:
        super().__init__("to resume the match, which is gone", refusal)


class ResultLost(BroadsideError):
    """The match had the order, and a drop took its result. The client has resumed."""

    def __init__(self, order_id: int) -> None:
        super().__init__(f"order {order_id} reached the match, but a drop took its result")
        self.order_id = order_id


class ConnectionLost(BroadsideError):
    """The client is over for good, or never connected. Every later call raises the same."""


class Broken(ConnectionLost):
    """The connection failed with no word from the server, so another may succeed."""


class Closed(ConnectionLost):
    """The server ended the connection, and said why."""

    def __init__(self, closing: v1.Closing) -> None:
        super().__init__(f"the server closed the connection: {closing.detail}")
        self.reason = closing.reason
        self.may_resume = closing.may_resume
