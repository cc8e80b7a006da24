"""Compares a server with 2,400 bots in 100 matches to a bare loop that writes as many bytes."""

import subprocess
import time

from harness import BUILD, SEATS, Harness, Span, publish, stop_bots

MATCHES = 100
CLIENTS = MATCHES * SEATS
FLUSH_HZ = 10
RAMP_S = 10
SETTLING_S = 10  # Time for every match to get under way.
MEASURED_S = 60


def cores_of_a_bare_loop(bytes_per_write):
    arguments = (CLIENTS, round(bytes_per_write), FLUSH_HZ, MEASURED_S / 3)
    return float(subprocess.check_output([BUILD / "bench_bare_loop", *map(str, arguments)]))


def main():
    print(f"server: {CLIENTS} bots, for {MEASURED_S} s of battle", flush=True)
    with Harness() as harness:
        idle = harness.read()
        bots = harness.start_bots(CLIENTS, RAMP_S)
        time.sleep(RAMP_S + SETTLING_S)
        first = harness.read()
        time.sleep(MEASURED_S)
        last = harness.read()
        report = stop_bots(bots)
    span = Span(first, last)
    bytes_per_client_s = span.per_s("sent_bytes_total") / CLIENTS
    bare_cores = cores_of_a_bare_loop(bytes_per_client_s / FLUSH_HZ)

    figures = {
        "joined": report["joined"],
        "matches": last["matches"],
        "server_cores": span.cores,
        "bare_loop_cores": bare_cores,
        "ratio": span.cores / bare_cores,
        "matches_per_core": last["matches"] / span.cores,
        "overrun_percent": 100 * Span(idle, last).overrun_share,
        "lost_events": report["lost_events"],
        "ack_p99_ms": report["ack_ms"]["p99"],
        "bytes_per_client_s": bytes_per_client_s,
        "received_bytes_per_client_s": span.per_s("received_bytes_total") / CLIENTS,
        "load_share": last["load_share"],
        "journal_bytes_per_match_s": span.per_s("recording_written_bytes_total") / last["matches"],
        "idle_memory_mb": idle.memory_mb,
        "memory_mb": last.memory_mb,
    }
    publish("server", figures)


if __name__ == "__main__":
    main()
