"""Offers a server on one core more aiming players than it can serve, on each transport."""

import time

from harness import AIMING, SEATS, Harness, Span, publish, stop_bots

CLIENTS = 4800
RAMP_S = 40
MEASURED_S = 15
TRANSPORTS = "tcp", "tcp_tls", "websocket", "websocket_tls"


def overload(transport):
    """The first match's players are a process of their own, so their times are the server's."""
    with Harness("limits.matches = 10000", transport, apart=True) as harness:
        idle = harness.read()
        first_match = harness.start_bots(SEATS, 0, *AIMING)
        time.sleep(1)
        harness.start_bots(CLIENTS, RAMP_S, *AIMING)
        time.sleep(RAMP_S)
        first = harness.read()
        time.sleep(MEASURED_S)
        last = harness.read()
        report = stop_bots(first_match)
    figures = {
        "matches_admitted": last["matches"],
        "load_share": last["load_share"],
        "cores": Span(first, last).cores,
        "overrun_percent": 100 * Span(idle, last).overrun_share,
        "orders_over_300_ms_percent": 100 * Span(idle, last).share_of_orders_over(0.3),
        "ack_p99_ms": report["ack_ms"]["p99"],
    }
    return {f"{transport}_{name}": value for name, value in figures.items()}


def main():
    print(f"overload: {CLIENTS // SEATS} matches are asked of one core", flush=True)
    publish("overload", {name: value for each in map(overload, TRANSPORTS)
                         for name, value in each.items()})


if __name__ == "__main__":
    main()
