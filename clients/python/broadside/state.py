"""The state of a match that its events build up."""

from dataclasses import dataclass

from . import v1
from .torpedoes import Torpedo


@dataclass(frozen=True)
class Zone:
    """A zone's latest `zone_changed`, with its match time."""

    state: v1.ZoneChanged
    changed_s: float

    def progress(self, time_s: float) -> float:
        """How far its capture has come, from 0 to 1."""
        gained = self.state.progress_per_s * (time_s - self.changed_s)
        return min(max(self.state.progress + gained, 0), 1)


class MatchState:
    """Everything that a recap replaces."""

    def __init__(self) -> None:
        self.roster: dict[int, v1.ShipJoined] = {}  # Every ship, seen or not, by id.
        self.phase: v1.Phase = v1.PHASE_BATTLE
        self.phase_until_s = 0.0  # When the phase ends at the latest; 0 if that is not set.
        self.torpedoes: dict[int, Torpedo] = {}  # The running ones that are known, by id.
        self.smoke: list[v1.SmokeSeen] = []  # The known puffs that have not ended.
        self.zones: dict[int, Zone] = {}  # By index in the map; empty if the mode has none.
        self.points: dict[int, int] = {}  # By team; empty if the mode has none.
        self.values: dict[str, str] = {}  # A director's, by key.

    def _clear(self) -> None:
        self.roster.clear()
        self.torpedoes.clear()
        self.zones.clear()
        self.points.clear()
        self.values.clear()
        self.smoke.clear()
        self.phase, self.phase_until_s = v1.PHASE_BATTLE, 0.0

    def _apply(self, event: v1.Event) -> None:
        match event.WhichOneof("kind"):
            case "ship_joined":
                self.roster[event.ship_joined.ship_id] = event.ship_joined
            case "ship_removed":
                self.roster.pop(event.ship_removed.ship_id, None)
            case "phase_changed":
                self.phase = event.phase_changed.phase
                self.phase_until_s = event.phase_changed.until_s
            case "match_started":
                self.phase, self.phase_until_s = v1.PHASE_BATTLE, event.match_started.until_s
            case "torpedo_seen":
                seen = event.torpedo_seen
                self.torpedoes[seen.torpedo_id] = Torpedo(seen, event.time_s)
            case "torpedo_ended":
                self.torpedoes.pop(event.torpedo_ended.torpedo_id, None)
            case "smoke_seen":
                self.smoke.append(event.smoke_seen)
            case "zone_changed":
                self.zones[event.zone_changed.zone] = Zone(event.zone_changed, event.time_s)
            case "points_changed":
                self.points = dict(enumerate(event.points_changed.points, start=1))
            case "value_changed" if event.value_changed.value:
                self.values[event.value_changed.key] = event.value_changed.value
            case "value_changed":
                self.values.pop(event.value_changed.key, None)
