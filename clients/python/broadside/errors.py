"""The exceptions that the client raises."""

from . import v1


class BroadsideError(Exception):
    """The base class of the client's exceptions."""


class Refused(BroadsideError):
    """The server refused a request. The connection is still open."""

    def __init__(self, request: str, refusal: v1.Refusal) -> None:
        name = v1.Refusal.Name(refusal) if refusal in v1.Refusal.values() else refusal
        super().__init__(f"the server refused {request}: {name}")
        self.refusal = refusal


class MatchGone(Refused):
    """The server refused to resume the match after a disconnection. The client may join another."""

    def __init__(self, refusal: v1.Refusal) -> None:
        super().__init__("to resume the match, which is gone", refusal)


class InputError(BroadsideError, ValueError):
    """A battle or a tool in this process was given a wrong name, file, number or message."""


class ResultLost(BroadsideError):
    """A disconnection lost the order's result, or a newer aim replaced it meanwhile."""

    def __init__(self, order_id: int) -> None:
        super().__init__(f"a disconnection lost the result of order {order_id}")
        self.order_id = order_id


class ConnectionLost(BroadsideError):
    """The client has ended permanently, or never connected. Every later call raises this too."""


class Broken(ConnectionLost):
    """The connection failed without a `closing` message, so reconnecting may succeed."""


class Closed(ConnectionLost):
    """The server ended the connection, and said why."""

    def __init__(self, closing: v1.Closing) -> None:
        super().__init__(f"the server closed the connection: {closing.detail}")
        self.reason = closing.reason
        self.may_resume = closing.may_resume
