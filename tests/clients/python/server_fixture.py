"""A test case with the real server on a free port."""

import os
import subprocess
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path

from broadside import Client, Refused, v1

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = os.environ["BROADSIDE_PROGRAM"]
TIMEOUT_S = 60


def kinds(events):
    return [event.WhichOneof("kind") for event in events]


def only(kind, events):
    return [getattr(event, kind) for event in events if event.HasField(kind)]


def xyz(vector):
    return vector.x, vector.y, vector.z


def vec(x, y, z):
    return v1.Vec3(x=x, y=y, z=z)


class ServerTest(unittest.TestCase):
    """The tests of a class share one server."""

    config = ""

    @classmethod
    def setUpClass(cls):
        cls.directory = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prepare()
        config = cls.directory / "server.toml"
        config.write_text(f"drain_s = 0\n{cls.config}")
        command = [PROGRAM, "serve", "--port", "0", "--config", config]
        cls.server = cls.enterClassContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=config.parent)
        )
        cls.addClassCleanup(cls.server.terminate)
        cls.port = int(cls.server.stdout.readline().rpartition(":")[2])

    @classmethod
    def prepare(cls):
        """Writes the files that the config names."""

    def connect(self, name="", **options):
        return self.enterContext(Client(port=self.port, name=name, timeout_s=TIMEOUT_S, **options))

    def enter(self, match_id, name="", **wish):
        client = self.connect(name)
        return client, client.join(match_id, **wish)

    def direct(self, **wish):
        """A director in a new match."""
        client = self.connect()
        match_id = client.create_match(v1.CreateMatch(**wish))
        return client, client.join(match_id, role=v1.ROLE_DIRECTOR)

    def until(self, client, find):
        """Returns the first true result of `find`. The timeout is counted in updates."""
        for _ in range(TIMEOUT_S * 10):
            if found := find(client.update()):
                return found
        self.fail("it never came")

    def until_event(self, client, kind):
        return self.until(client, lambda update: only(kind, update.events))[0]

    @contextmanager
    def refused(self, refusal):
        with self.assertRaises(Refused) as caught:
            yield
        self.assertEqual(v1.Refusal.Name(caught.exception.refusal), f"REFUSAL_{refusal}")


class SecureServerTest(ServerTest):
    """The server wants a token, and has a certificate of its own making for 127.0.0.1 alone."""

    config = """access.secret_file = 'secret'
        tls = { certificate_file = 'server.pem', key_file = 'server.key' }"""

    @classmethod
    def prepare(cls):
        cls.secret, cls.pem = cls.directory / "secret", cls.directory / "server.pem"
        cls.secret.write_text(os.urandom(32).hex())
        command = """openssl req -x509 -newkey ed25519 -noenc -subj /CN=broadside -days 1
            -addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.pem"""
        subprocess.run(command.split(), cwd=cls.directory, check=True, capture_output=True)

    def token(self, player):
        command = [PROGRAM, "token", "--secret-file", self.secret, "--player", player]
        return subprocess.check_output(command, text=True).strip()
