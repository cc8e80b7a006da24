"""The real server with its journal on, and the real bots, as processes on this machine."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

BUILD = Path(os.environ["BROADSIDE_BUILD_DIR"])
PROGRAM = BUILD / "broadside"
SEATS = 24
AIMING = ("--aim-hz", "20")
CERTIFICATE_COMMAND = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc
    -days 1 -subj /CN=broadside -addext subjectAltName=IP:127.0.0.1
    -keyout server.key -out server.pem"""


class Reading:
    """The server's metrics at one moment, by name without the `broadside_` prefix."""

    def __init__(self, page):
        self.time_s = time.monotonic()
        samples = (line.rpartition(" ") for line in page.splitlines() if not line.startswith("#"))
        self._values = {name.removeprefix("broadside_"): float(value) for name, _, value in samples}

    def __getitem__(self, name):
        return self._values[name]

    @property
    def memory_mb(self):
        return self["process_resident_memory_bytes"] / 1e6


class Span:
    """What happened between two readings."""

    def __init__(self, first, last):
        self._first, self._last = first, last

    def per_s(self, name):
        return (self._last[name] - self._first[name]) / (self._last.time_s - self._first.time_s)

    @property
    def cores(self):
        return self.per_s("process_cpu_seconds_total")

    def share_of_orders_over(self, seconds):
        in_time = self.per_s(f'order_latency_seconds_bucket{{le="{seconds}"}}')
        return 1 - in_time / self.per_s("order_latency_seconds_count")

    @property
    def overrun_share(self):
        return self.per_s("tick_overruns_total") / self.per_s("ticks_total")


class Harness(contextlib.ExitStack):
    """Starts the server and bots, and stops them on exit.

    The transport is "tcp" or "websocket", with or without "_tls". With `apart`, the server has the
    first core to itself, and the bots have the others.
    """

    def __init__(self, config="", transport="tcp", program=PROGRAM, apart=False, write_files=None):
        super().__init__()
        cores = sorted(os.sched_getaffinity(0))
        server_cores, self._bot_cores = (cores[:1], cores[1:]) if apart else (cores, cores)
        # The system's temporary folder may be in memory, which would hide the cost of the disk.
        self.directory = Path(self.enter_context(tempfile.TemporaryDirectory(dir=BUILD)))
        if write_files:
            write_files(self.directory)
        self._bot_options = ["--websocket"] if transport.startswith("websocket") else []
        if transport.endswith("_tls"):
            subprocess.run(CERTIFICATE_COMMAND.split(), cwd=self.directory, check=True,
                           capture_output=True)
            config += "\ntls = { certificate_file = 'server.pem', key_file = 'server.key' }"
            self._bot_options += ["--ca-file", "server.pem"]
        (self.directory / "server.toml").write_text(
            f"data_dir = 'data'\ndrain_s = 0\nlog.level = 'error'\nmatch.seed = 1\n{config}"
        )
        self.server = self._start(
            server_cores, program, "serve", "--config=server.toml", "--port=0"
        )
        game, web, self._admin = (self.server.stdout.readline().split()[-1] for _ in range(3))
        self.address = web if transport.startswith("websocket") else game

    def _start(self, cores, *command, **options):
        variables = {k: v for k, v in os.environ.items() if not k.startswith("BROADSIDE_")}
        process = self.enter_context(subprocess.Popen(
            command, cwd=self.directory, env=variables, text=True, stdout=subprocess.PIPE,
            preexec_fn=lambda: os.sched_setaffinity(0, cores), **options,
        ))
        self.callback(process.kill)
        return process

    def start_bots(self, count, ramp_s, *options):
        return self._start(
            self._bot_cores, PROGRAM, "bots", "--connect", self.address, "--clients", str(count),
            "--ramp-s", str(ramp_s), "--json", *self._bot_options, *options,
            stderr=subprocess.DEVNULL,
        )

    def read(self):
        return Reading(self.get("/metrics"))

    def get(self, path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self._admin}{path}", timeout=30) as response:
            return response.read().decode()


def stop_bots(bots):
    """Stops the bots and returns their report."""
    bots.send_signal(signal.SIGINT)
    return json.loads(bots.communicate(timeout=60)[0].splitlines()[-1])


def run_measured(arguments, cwd=None):
    """Runs the program, and returns its CPU time, its peak memory in MB and what it printed."""
    with subprocess.Popen([PROGRAM, *arguments], cwd=cwd, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"broadside {arguments[0]} failed: {printed[-2000:]}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, printed


def publish(name, figures):
    for figure, value in figures.items():
        print(f"  {figure:<44}{value:>12.6g}")
    if "--json" in sys.argv:
        print(json.dumps({name: figures}))
