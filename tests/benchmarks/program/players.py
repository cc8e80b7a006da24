"""Players who aim 20 times a second: their bytes, their cost against 1.0, and 2,400 at once."""

import os
import re
import statistics
import subprocess
import time
from pathlib import Path

from harness import AIMING, PROGRAM, SEATS, Harness, Span, publish, stop_bots

RELEASE = Path(os.environ["BROADSIDE_RELEASE_DIR"]) / "build"
MATCH_S = 360
COMPARED_CLIENTS = 42 * SEATS
COMPARED_S = 8
TURNS = 5
CROWD_S = 30


def bytes_sent_to_clients(address):
    """What the kernel has sent on the port's connections, with TLS and WebSocket framing."""
    sockets = subprocess.check_output(["ss", "-Htin", "state", "established", "src", address])
    return sum(map(int, re.findall(rb"bytes_acked:(\d+)", sockets)))


def measure_bytes():
    """The three matches run at once, and each is measured until it ends or time is up."""
    config = "match.mode = 'domination'"
    with Harness(config) as a, Harness(config, "websocket_tls") as b, Harness(config) as c:
        harnesses = {"tcp": a, "websocket_tls": b, "tcp_plain": c}
        for harness, encoding in (a, "compact"), (b, "compact"), (c, "plain"):
            harness.start_bots(SEATS, 0, *AIMING, "--encoding", encoding)
        time.sleep(2)
        began_s = time.monotonic()
        first = {name: bytes_sent_to_clients(each.address) for name, each in harnesses.items()}
        figures = {}
        while time.monotonic() - began_s < MATCH_S:
            time.sleep(5)
            for name, harness in harnesses.items():
                if harness.read()["matches_ended_total"] == 0:
                    sent = bytes_sent_to_clients(harness.address) - first[name]
                    figures[f"{name}_bytes_per_s"] = sent / SEATS / (time.monotonic() - began_s)
    return figures


def cost_of(program, transport):
    """Both releases play with 1.0's ships and shells, and today's bots."""
    config = "limits.load_share = 10"
    if program == PROGRAM:
        config += f"\ncontent_dir = '{RELEASE}/share/broadside'"
    with Harness(config, transport, program) as harness:
        harness.start_bots(COMPARED_CLIENTS, 2, *AIMING)
        time.sleep(5)
        first = harness.read()
        time.sleep(COMPARED_S)
        span = Span(first, harness.read())
    return span.cores, span.per_s("received_bytes_total") / COMPARED_CLIENTS


def compare_with_release(transport):
    turns = [cost_of(RELEASE / "broadside", transport) + cost_of(PROGRAM, transport)
             for _ in range(TURNS)]
    old_cores, old_bytes, cores, received_bytes = map(statistics.median, zip(*turns))
    return {
        f"{transport}_cores": cores,
        f"{transport}_cores_1_0": old_cores,
        f"{transport}_ratio": cores / old_cores,
        f"{transport}_received_bytes_per_s": received_bytes,
        f"{transport}_received_bytes_per_s_1_0": old_bytes,
    }


def measure_crowd(clients):
    with Harness("limits.load_share = 10", "websocket_tls") as harness:
        idle = harness.read()
        bots = harness.start_bots(clients, 10, *AIMING)
        time.sleep(15)
        first = harness.read()
        time.sleep(CROWD_S)
        last = harness.read()
        report = stop_bots(bots)
    figures = {
        "joined": report["joined"],
        "orders_per_player_s": Span(first, last).per_s("order_latency_seconds_count") / clients,
        "cores": Span(first, last).cores,
        "load_share": last["load_share"],
        "overrun_percent": 100 * Span(idle, last).overrun_share,
        "orders_over_150_ms_percent": 100 * Span(first, last).share_of_orders_over(0.15),
        "ack_p99_ms": report["ack_ms"]["p99"],
        "lost_events": report["lost_events"],
        "memory_mb": last.memory_mb,
        "journal_bytes_per_s": Span(first, last).per_s("recording_written_bytes_total"),
    }
    return {f"crowd_{clients}_{name}": value for name, value in figures.items()}


def main():
    print("players: bytes, CPU against release 1.0, and a crowd", flush=True)
    publish("players", measure_bytes() | compare_with_release("tcp")
            | compare_with_release("websocket_tls") | measure_crowd(40 * SEATS)
            | measure_crowd(100 * SEATS))


if __name__ == "__main__":
    main()
