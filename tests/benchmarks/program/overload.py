"""Adds bots steadily: with no load limit, to find where ticks overrun, then with the default."""

import time

from harness import Harness, Span, publish

CLIENTS = 9600
RAMP_S = 160
WINDOW_S = 4
OVERRUN_SHARE_MAX = 0.01
MEASURED_S = 40
NO_LIMIT_ON_MATCHES = "limits.matches = 10000\n"


def watch_until(harness, is_over):
    """Returns the last reading before three consecutive windows for which `is_over` holds."""
    readings = [harness.read()]
    give_up_s = readings[0].time_s + RAMP_S
    in_a_row = 0
    while in_a_row < 3 and readings[-1].time_s < give_up_s:
        time.sleep(WINDOW_S)
        readings.append(harness.read())
        in_a_row = in_a_row + 1 if is_over(*readings[-2:]) else 0
    return readings[-1 - in_a_row]


def main():
    print(f"overload: up to {CLIENTS} bots, {CLIENTS // RAMP_S} more each second", flush=True)
    with Harness(NO_LIMIT_ON_MATCHES + "limits.load_share = 10") as harness:
        harness.start_bots(CLIENTS, RAMP_S)
        broken = watch_until(harness, lambda a, b: Span(a, b).overrun_share > OVERRUN_SHARE_MAX)
    with Harness(NO_LIMIT_ON_MATCHES) as harness:
        harness.start_bots(CLIENTS, RAMP_S)
        watch_until(harness, lambda _, reading: reading["full"] == 1)
        first = harness.read()
        time.sleep(MEASURED_S)
        last = harness.read()
    publish("overload", {
        "breaks_past_matches": broken["matches"],
        "breaks_past_load_share": broken["load_share"],
        "limited_matches": last["matches"],
        "limited_clients_connected": last["clients"],
        "limited_load_share": last["load_share"],
        "limited_overrun_percent": 100 * Span(first, last).overrun_share,
    })


if __name__ == "__main__":
    main()
