"""The real server as its operator sees it: a config, signals, a log and the admin port."""

import http.client
import json
import os
import signal
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path
from unittest import mock

from broadside import Client

PROGRAM = os.environ["BROADSIDE_PROGRAM"]
TIMEOUT_S = 60

# The teams begin within range of each other.
POND = """size_m = [30000, 30000]
spawn = [{ team = 1, position_m = [-2500, 0, 0] }, { team = 2, position_m = [2500, 0, 0] }]"""


def environment(variables):
    """This process's own, with no setting of the server's but these."""
    ours = ("BROADSIDE_", "AGONES_")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | (variables or {})


def until(what, find):
    give_up_s = time.monotonic() + TIMEOUT_S
    while not (found := find()):
        if time.monotonic() > give_up_s:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return found


class Server:
    def __init__(self, arguments, variables, directory):
        self.process = subprocess.Popen(
            [PROGRAM, "serve", *arguments], env=environment(variables), cwd=directory, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        )
        self.lines = []
        self._reader = threading.Thread(target=self._read_log)
        self._reader.start()

    def _read_log(self):
        for line in self.process.stderr:
            self.lines.append(line)

    def await_ports(self):
        self.said = [self.process.stdout.readline() for _ in range(3)]
        if not self.said[-1]:
            raise AssertionError(f"the server exited with {self.exit_status()}:\n{self.log()}")
        self.port, self.web_port, self.admin_port = (int(s.rpartition(":")[2]) for s in self.said)

    def log(self):
        return "".join(self.lines)

    def await_log(self, words, times=1):
        until(f"{words!r} in the log", lambda: self.log().count(words) >= times)

    def get(self, path):
        connection = http.client.HTTPConnection("127.0.0.1", self.admin_port, timeout=TIMEOUT_S)
        try:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def metric(self, name):
        for line in self.get("/metrics")[1].splitlines():
            if line.rpartition(" ")[0] == name:
                return float(line.rpartition(" ")[2])
        raise AssertionError(f"there is no metric {name}")

    def await_metric(self, name, least):
        until(f"{name} to reach {least}", lambda: self.metric(name) >= least)

    def await_zero(self, name):
        until(f"{name} to fall to 0", lambda: self.metric(name) == 0)

    def reload(self):
        """Returns what the log says of it."""
        start = len(self.lines)
        self.process.send_signal(signal.SIGHUP)
        until("the reload", lambda: "reloaded: " in "".join(self.lines[start:]))
        return "".join(self.lines[start:])

    def exit_status(self):
        status = self.process.wait(TIMEOUT_S)
        self._reader.join()
        return status

    def stop(self):
        self.process.terminate()
        return self.exit_status()

    def kill(self):
        self.process.kill()
        self.exit_status()
        self.process.stdout.close()
        self.process.stderr.close()


class ProgramTest(unittest.TestCase):
    """Each test has a directory, leaves no process behind, and writes nothing to the real home."""

    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.state_home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, XDG_STATE_HOME=str(self.state_home)))
        self.write("content/maps/pond.toml", POND)
        self.configure("")

    def write(self, name, text):
        file = self.directory / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def configure(self, more):
        self.write("server.toml", f"content_dir = 'content'\nmatch.map = 'pond'\n{more}")

    def lasting_port(self):
        """A port that stays this test's own while servers come and go on it."""
        holder = self.enterContext(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def serve(self, *more, port=0, variables=None):
        ports = ["--port", str(port)] + (["--web-port", "0", "--admin-port", "0"] if port else [])
        server = Server(["--config", "server.toml", *ports, *more], variables, self.directory)
        self.addCleanup(server.kill)
        server.await_ports()
        return server

    def run_program(self, *arguments, variables=None):
        return subprocess.run(
            [PROGRAM, *arguments], env=environment(variables), cwd=self.directory, text=True,
            capture_output=True, timeout=TIMEOUT_S,
        )

    def connect(self, server):
        return self.enterContext(Client(port=server.port, timeout_s=TIMEOUT_S))

    def start_bots(self, server, count):
        command = [PROGRAM, "bots", "--connect", f"127.0.0.1:{server.port}", "--json"]
        bots = self.enterContext(subprocess.Popen(
            [*command, "--clients", str(count)], env=environment({}), text=True,
            stdout=subprocess.PIPE, stderr=self.enterContext(open(self.directory / "bots", "w")),
        ))
        self.addCleanup(bots.kill)
        return bots

    def report_of(self, bots):
        bots.send_signal(signal.SIGINT)
        output = bots.communicate(timeout=TIMEOUT_S)[0]
        self.assertEqual(bots.returncode, 0, output + (self.directory / "bots").read_text())
        return json.loads(output.splitlines()[-1])

    def recordings(self):
        return sorted((self.directory / "data/replays").glob("*.bsr"))

    def verify_recordings(self):
        self.assertTrue(self.recordings())
        for recording in self.recordings():
            verdict = self.run_program("replay", "verify", recording)
            self.assertEqual(verdict.returncode, 0, verdict.stdout + verdict.stderr)
