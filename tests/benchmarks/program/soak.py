"""Plays the whole game for half an hour, replacing groups of bots that leave or are killed."""

import time
from collections import deque
from statistics import median

from harness import AIMING, Harness, publish, stop_bots

SOAK_S = 1800
CROWDS = 5
CROWD = 120
TURN_S = 60  # At this interval, the oldest group of bots is replaced.
WINDOW_S = 300
CONFIG = "match.mode = 'domination'\nmatch.duration_s = 240\nretention.gigabytes = 0.2\n"
EMPTYING_S = 100  # Time for the last matches to be abandoned and then removed.


def main():
    print(f"soak: {CROWDS * CROWD} bots at a time, for {SOAK_S // 60} minutes", flush=True)
    readings, reports, crowds = [], [], deque()
    with Harness(CONFIG) as harness:
        idle = harness.read()
        for turn in range(SOAK_S // TURN_S):
            if len(crowds) == CROWDS and turn % 2:
                crowds.popleft().kill()
            elif len(crowds) == CROWDS:
                reports.append(stop_bots(crowds.popleft()))
            crowds.append(harness.start_bots(CROWD, 2, *AIMING))
            time.sleep(TURN_S)
            readings.append(harness.read())
        reports += map(stop_bots, crowds)
        time.sleep(EMPTYING_S)
        empty = harness.read()

    figures = {
        "matches_ended": empty["matches_ended_total"],
        "shells_fired": empty["shells_fired_total"],
        "clients_in_all": len(readings) * CROWD,
        "lost_events": sum(report["lost_events"] for report in reports),
        "descriptors_before": idle["process_open_fds"],
        "descriptors_after": empty["process_open_fds"],
    }
    count = WINDOW_S // TURN_S
    for start in range(0, len(readings), count):
        window, minute = readings[start:start + count], (start + count) * TURN_S // 60
        figures[f"memory_mb_to_minute_{minute}"] = median(one.memory_mb for one in window)
        figures[f"descriptors_to_minute_{minute}"] = median(w["process_open_fds"] for w in window)
    publish("soak", figures)


if __name__ == "__main__":
    main()
