"""A match's time, estimated from pings."""

from collections import deque

# Only a few samples are kept, because match time slips on an overloaded server.
SAMPLES_MAX = 5


class MatchClock:
    """Uses the recent ping with the shortest round trip, whose error is at most half of that."""

    def __init__(self) -> None:
        self._trips_and_offsets_s: deque[tuple[float, float]] = deque(maxlen=SAMPLES_MAX)

    def add(self, sent_s: float, match_time_s: float, received_s: float) -> None:
        offset_s = match_time_s - (sent_s + received_s) / 2
        self._trips_and_offsets_s.append((received_s - sent_s, offset_s))

    def match_time_s(self, local_s: float) -> float | None:
        if not self._trips_and_offsets_s:
            return None
        return local_s + min(self._trips_and_offsets_s)[1]
