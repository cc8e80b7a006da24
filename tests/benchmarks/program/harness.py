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

    @property
    def overrun_share(self):
        return self.per_s("tick_overruns_total") / self.per_s("ticks_total")


class Harness(contextlib.ExitStack):
    """Starts the server and bots, and stops them on exit."""

    def __init__(self, config=""):
        super().__init__()
        # The system's temporary folder may be in memory, which would hide the cost of the disk.
        self._directory = Path(self.enter_context(tempfile.TemporaryDirectory(dir=BUILD)))
        (self._directory / "server.toml").write_text(
            f"data_dir = 'data'\ndrain_s = 0\nlog.level = 'error'\nmatch.seed = 1\n{config}"
        )
        server = self._start("serve", "--config", "server.toml", "--port", "0")
        self._game, _, self._admin = (server.stdout.readline().split()[-1] for _ in range(3))

    def _start(self, *arguments, **options):
        variables = {k: v for k, v in os.environ.items() if not k.startswith("BROADSIDE_")}
        process = self.enter_context(subprocess.Popen(
            [PROGRAM, *arguments], cwd=self._directory, env=variables, text=True,
            stdout=subprocess.PIPE, **options,
        ))
        self.callback(process.kill)
        return process

    def start_bots(self, count, ramp_s):
        return self._start(
            "bots", "--connect", self._game, "--clients", str(count), "--ramp-s", str(ramp_s),
            "--json", stderr=subprocess.DEVNULL,
        )

    def read(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self._admin}/metrics", timeout=30) as response:
            return Reading(response.read().decode())


def stop_bots(bots):
    """Stops the bots and returns their report."""
    bots.send_signal(signal.SIGINT)
    return json.loads(bots.communicate(timeout=60)[0].splitlines()[-1])


def publish(name, figures):
    for figure, value in figures.items():
        print(f"  {figure:<34}{value:>12.6g}")
    if "--json" in sys.argv:
        print(json.dumps({name: figures}))
