"""A client for the Broadside naval game server. `v1` holds the protocol's messages."""

from . import tools, v1
from .arcs import arc_position_m, skip_position_m
from .battle import Battle, Content, Step
from .client import Client
from .errors import (
    BroadsideError, Closed, ConnectionLost, InputError, MatchGone, Refused, ResultLost,
)
from .match import Match, Update
from .state import Zone
from .torpedoes import Torpedo, intercept_point_m

__all__ = [
    "Battle",
    "BroadsideError",
    "Client",
    "Closed",
    "ConnectionLost",
    "Content",
    "InputError",
    "Match",
    "MatchGone",
    "Refused",
    "ResultLost",
    "Step",
    "Torpedo",
    "Update",
    "Zone",
    "arc_position_m",
    "intercept_point_m",
    "skip_position_m",
    "tools",
    "v1",
]
