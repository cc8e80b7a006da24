"""`broadside bots`, and so the C++ client, against the real server."""

import json
import signal
import subprocess
import unittest

from broadside import v1
from flaky_proxy import FlakyProxy
from server_fixture import PROGRAM, TIMEOUT_S, SecureServerTest, ServerTest, only


def start_bots(test, port, *more, host="127.0.0.1"):
    command = [PROGRAM, "bots", "--connect", f"{host}:{port}", "--json", *map(str, more)]
    bots = test.enterContext(
        subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    )
    test.addCleanup(bots.kill)
    return bots


def outcome(test, bots, status):
    """The report, if there is one, and the complaints."""
    output, errors = bots.communicate(timeout=TIMEOUT_S)
    test.assertEqual(bots.returncode, status, output + errors)
    return output and json.loads(output), errors


class Live(ServerTest):
    config = "limits.resumes_per_minute = 10000"

    def test_bots_resume_after_cuts_and_count_them(self):
        proxy = self.enterContext(FlakyProxy(self.port))
        watcher = self.connect()
        match_id = watcher.create_match(v1.CreateMatch(seats=4, bots=v1.CHOICE_NO, is_public=True))
        match = watcher.join(match_id, role=v1.ROLE_SPECTATOR)
        bots = start_bots(self, proxy.port, "--clients", 4)

        def sail_on():
            for _ in range(10):
                watcher.update()

        self.until(watcher, lambda _: len(match.roster) == 4)
        for _ in range(3):
            sail_on()
            proxy.cut()
        sail_on()
        bots.send_signal(signal.SIGINT)
        report, _ = outcome(self, bots, 0)
        self.assertEqual((report["resumes"], report["lost_events"], report["matches"]), (12, 0, 1))

    def test_each_threshold_that_fails_is_named(self):
        limits = "--ack-p99-ms-max", 0, "--bytes-per-client-s-max", 1, "--refused-share-max", 1
        bots = start_bots(self, self.port, "--clients", 2, "--seconds", 2, *limits)
        _, errors = outcome(self, bots, 1)
        self.assertEqual(errors.count("over the threshold"), 2, errors)


class Replay(ServerTest):
    config = "data_dir = 'data'\nmatch = { seats = 4, duration_s = 5, bots = false }"

    def test_each_copy_has_the_recorded_roster_and_orders(self):
        recorded = start_bots(self, self.port, "--clients", 4, "--seconds", 4)
        orders = outcome(self, recorded, 0)[0]["orders"]
        [recording] = (self.directory / "data/replays").glob("*.bsr")
        watcher, original = self.enter(1, role=v1.ROLE_SPECTATOR)
        roster = {(id, ship.team, ship.ship_class) for id, ship in original.roster.items()}
        list(watcher.updates())

        bots = start_bots(self, self.port, "--replay", recording, "--clients", 10, "--ramp-s", 0.5)
        while not watcher.list_matches():
            self.assertIsNone(bots.poll())
        copy = watcher.join(2, role=v1.ROLE_SPECTATOR)
        joined = only("ship_joined", [e for update in watcher.updates() for e in update.events])
        self.assertEqual({(ship.ship_id, ship.team, ship.ship_class) for ship in joined}, roster)
        for id, ship in original.ships.items():
            self.assertAlmostEqual(copy.ships[id].x_m, ship.x_m, delta=50)
            self.assertAlmostEqual(copy.ships[id].z_m, ship.z_m, delta=50)
        report, _ = outcome(self, bots, 0)
        self.assertEqual((report["joined"], report["matches"]), (10, 3))
        self.assertGreater(report["orders"], 2 * orders)

    def test_what_is_no_recording_is_refused_at_once(self):
        bots = start_bots(self, self.port, "--replay", self.directory / "server.toml")
        self.assertIn("server.toml", outcome(self, bots, 2)[1])


class TokensAndTls(SecureServerTest):
    def test_bots_mint_their_tokens_and_verify_the_server(self):
        secret, trust = ("--secret-file", self.secret), ("--ca-file", self.pem)
        bots = start_bots(self, self.port, "--clients", 2, "--seconds", 2, *secret, *trust)
        self.assertEqual(outcome(self, bots, 0)[0]["joined"], 2)
        for host, flags, complaint in [
            ("127.0.0.1", trust, "token"),
            ("127.0.0.1", (*secret, "--tls"), "self-signed"),
            ("localhost", (*secret, *trust), "hostname mismatch"),
            ("127.0.0.1", ("--ca-file", self.secret), "cannot read certificates"),
        ]:
            bots = start_bots(self, self.port, "--clients", 1, *flags, host=host)
            self.assertIn(complaint, outcome(self, bots, 2)[1])


if __name__ == "__main__":
    unittest.main()
