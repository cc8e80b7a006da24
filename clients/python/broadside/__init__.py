"""A client for the Broadside naval game server. `v1` holds the protocol's messages."""

from . import v1
from .arcs import arc_position_m, skip_position_m
from .client import Client
from .errors import BroadsideError, Closed, ConnectionLost, MatchGone, Refused, ResultLost
from .match import Match, Update
from .state import Zone
from .torpedoes import Torpedo, intercept_point_m

__all__ = [
    "BroadsideError",
    "Client",
    "Closed",
    "ConnectionLost",
    "Match",
    "MatchGone",
    "Refused",
    "ResultLost",
    "Torpedo",
    "Update",
    "Zone",
    "arc_position_m",
    "intercept_point_m",
    "skip_position_m",
    "v1",
]
