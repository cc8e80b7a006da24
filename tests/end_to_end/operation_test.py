"""Settings, access, signals and the admin port."""

import json
import shutil
import signal
import socket
import ssl
import subprocess
import unittest

from broadside import Client, Closed, Refused, v1
from program_fixture import POND, TIMEOUT_S, ProgramTest, until

SECRET = "a7" * 32
OTHER_SECRET = "b8" * 32
DIRECTED = v1.CreateMatch(kind=v1.MATCH_KIND_DIRECTED)


class Settings(ProgramTest):
    def check(self, *more, **variables):
        return self.run_program(
            "serve", "--check", "--config", "server.toml", *more, variables=variables)

    def assert_refused(self, outcome, *words):
        self.assertEqual((outcome.returncode, outcome.stdout), (2, ""), outcome.stderr)
        for word in words:
            self.assertIn(word, outcome.stderr)
        self.assertNotIn(SECRET[:16], outcome.stderr)

    def test_flags_beat_variables_which_beat_the_file(self):
        self.configure("data_dir = 'file'")
        self.assertIn("recorded in file", self.check().stdout)
        self.assertIn("recorded in variable", self.check(BROADSIDE_DATA_DIR="variable").stdout)
        self.assertIn(
            "recorded in flag", self.check("--data-dir", "flag", BROADSIDE_DATA_DIR="x").stdout)
        self.assertEqual({p.name for p in self.directory.iterdir()}, {"content", "server.toml"})

    def test_a_mistake_is_told_with_where_it_came_from(self):
        self.assert_refused(self.check("--bind", "harbor"), "--bind: ", "IP address")
        self.assert_refused(self.check("--data-dir", "server.toml/d"), "--data-dir: ", "directory")
        self.assert_refused(self.check("--port", "7401"), "--port: ", "web.port")
        for name, value, cure in [
            ("CONTENT_DIR", "nowhere", "nowhere"),
            ("MATCH_MAP", "lake", "pond"),
            ("LOG_FILE", "content", "plain file"),
            ("WEB_ORIGINS", "no origin", "no origin"),
            ("WEB_TRUSTED_PROXIES", "proxy.test", "10.0.0.0/8"),
            ("ACCESS_PREVIOUS_SECRET_FILE", "server.toml", "current secret"),
            ("SECRET", "short", "32"),
            ("ACCESS_SECRET_FILE", SECRET, "no file"),
            ("ACCESS_SECRET", SECRET, '"BROADSIDE_SECRET"'),
        ]:
            variable = f"BROADSIDE_{name}"
            self.assert_refused(self.check(**{variable: value}), variable, cure)
        self.configure("tls = { certificate_file = 'server.toml', key_file = 'server.toml' }")
        self.assert_refused(self.check(), "server.toml:3: ")

    def test_an_address_beyond_loopback_needs_a_secret_or_an_opt_out(self):
        self.assert_refused(self.check("--bind", "0.0.0.0"), "--bind: ", "access.open")
        self.assert_refused(self.check(BROADSIDE_WEB_BIND="::"), "BROADSIDE_WEB_BIND: ", "secret")
        guarded = self.check("--bind", "0.0.0.0", BROADSIDE_SECRET=SECRET)
        self.assertIn("every client needs a token", guarded.stdout)
        opened = self.check("--bind", "0.0.0.0", BROADSIDE_ACCESS_OPEN="true")
        self.assertEqual(opened.returncode, 0)
        self.assertIn("anyone who can reach", opened.stderr)

    def test_servers_run_side_by_side_but_share_no_data_directory(self):
        first, second = self.serve("--data-dir", "data"), self.serve()
        self.assertRegex("".join(first.said), r"^listening on \S+\nweb on \S+\nadmin on \S+\n$")
        ports = {port for s in (first, second) for port in (s.port, s.web_port, s.admin_port)}
        self.assertEqual(len(ports - {7400, 7401, 7402}), 6)
        third = ["serve", "--port", "0"]
        self.assert_refused(self.run_program(*third, "--data-dir", "data"), "--data-dir: ")
        self.assert_refused(
            self.run_program(*third, "--admin-port", str(first.port)), "--admin-port: ")
        self.assertEqual(self.check("--data-dir", "data").returncode, 0)


class Access(ProgramTest):
    def token(self, secret, *more):
        minted = self.run_program(
            "token", "--player", "ada", *more, variables={"BROADSIDE_SECRET": secret})
        self.assertEqual(minted.returncode, 0, minted.stderr)
        return minted.stdout.strip()

    def is_let_in(self, server, token):
        try:
            with Client(port=server.port, token=token, timeout_s=TIMEOUT_S) as client:
                client.join()
        except Closed as closed:
            self.assertEqual(closed.reason, v1.CLOSE_REASON_BAD_TOKEN)
            return False
        return True

    def test_a_secret_admits_only_its_tokens_and_is_written_nowhere(self):
        self.write("secret", SECRET + "\n")
        self.configure("access.secret_file = 'secret'\nlog.level = 'debug'\ndrain_s = 0")
        server = self.serve("--data-dir", "data")
        tokens = ["", self.token(SECRET), self.token(OTHER_SECRET)]
        self.assertEqual([self.is_let_in(server, t) for t in tokens], [False, True, False])

        self.write("secret", "")
        self.assertIn("nothing was reloaded", server.reload())
        self.assertEqual([self.is_let_in(server, t) for t in tokens], [False, True, False])
        self.write("secret", OTHER_SECRET)
        server.reload()
        self.assertEqual([self.is_let_in(server, t) for t in tokens], [False, False, True])
        server.await_metric('broadside_closes_total{reason="bad_token"}', 6)

        self.assertEqual(server.stop(), 0)
        files = [file for file in (self.directory / "data").rglob("*") if file.is_file()]
        written = server.log().encode() + b"".join(file.read_bytes() for file in files)
        for secret in (SECRET, OTHER_SECRET, *(t.rpartition(".")[2] for t in tokens[1:])):
            self.assertNotIn(secret.encode(), written)

    def test_a_rotated_secret_and_an_audience(self):
        self.write("new", OTHER_SECRET)
        self.write("old", SECRET)
        self.configure(
            "access = { secret_file = 'new', previous_secret_file = 'old', audience = 'eu-1' }")
        server = self.serve()
        tokens = [
            self.token(SECRET, "--audience", "eu-1"), self.token(OTHER_SECRET),
            self.token(OTHER_SECRET, "--audience", "eu-2"), self.token("c9" * 32),
        ]
        self.assertEqual([self.is_let_in(server, t) for t in tokens], [True, True, False, False])
        for audience, status in [("eu-1", 0), ("eu-2", 2)]:
            bots = self.run_program(
                "bots", "--connect", f"127.0.0.1:{server.port}", "--clients", "1", "--seconds", "3",
                "--secret-file", "new", "--audience", audience)
            self.assertEqual(bots.returncode, status, bots.stderr)

    def certify(self):
        subprocess.run(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
            " -subj /CN=localhost -keyout key.pem -out certificate.pem".split(),
            cwd=self.directory, check=True, capture_output=True,
        )
        return (self.directory / "certificate.pem").read_text()

    def assert_shows(self, server, certificate):
        context = ssl.create_default_context(cadata=certificate)
        for port in (server.port, server.web_port):
            with socket.create_connection(("127.0.0.1", port), TIMEOUT_S) as plain:
                with context.wrap_socket(plain, server_hostname="localhost") as secure:
                    shown = secure.getpeercert(True)
            self.assertEqual(shown, ssl.PEM_cert_to_DER_cert(certificate))

    def test_a_reload_takes_a_new_certificate_but_no_broken_one(self):
        first = self.certify()
        self.configure("tls = { certificate_file = 'certificate.pem', key_file = 'key.pem' }")
        server = self.serve()
        self.assert_shows(server, first)
        second = self.certify()
        server.reload()
        self.assert_shows(server, second)
        self.write("certificate.pem", first)
        self.assertIn("nothing was reloaded", server.reload())
        self.assert_shows(server, second)


class Signals(ProgramTest):
    def test_a_reload_brings_content_and_limits_and_a_bad_one_nothing(self):
        self.configure("limits.matches = 1")
        server = self.serve()
        veteran = self.connect(server)
        veteran.join()
        self.write("content/maps/lake.toml", POND)
        on_the_lake = v1.CreateMatch(map_name="lake")

        self.configure("limits.matches = 2\nmatch.ships = ['dinghy']")
        self.assertIn("error nothing was reloaded: server.toml:4", server.reload())
        self.assertEqual(server.metric("broadside_reload_failed"), 1)
        self.assertRaises(Refused, self.connect(server).create_match, v1.CreateMatch())

        self.configure("limits.matches = 2\nmatch.threads = 7")
        self.assertIn("warning match.threads has changed, which takes a restart", server.reload())
        server.await_zero("broadside_reload_failed")
        self.assertEqual(self.connect(server).create_match(on_the_lake), 2)
        veteran.order(v1.Steer(throttle=1))

    def test_a_reload_reopens_the_log_and_changes_its_level(self):
        self.configure("log = { file = 'server.log', format = 'json', level = 'warning' }")
        server = self.serve()
        log = self.directory / "server.log"
        self.connect(server).join()
        log.rename(self.directory / "moved.log")
        self.configure("log = { file = 'server.log', format = 'json' }")
        server.process.send_signal(signal.SIGHUP)
        until("the new log", lambda: log.exists() and "reloaded" in log.read_text())
        client = self.connect(server)
        client.join()
        until("the join", lambda: "joined" in log.read_text())
        server.process.send_signal(signal.SIGINT)
        self.assertEqual((server.stop(), server.log()), (0, ""))
        self.assertEqual((self.directory / "moved.log").read_text(), "")
        lines = [json.loads(line) for line in log.read_text().splitlines()]
        joined = next(line for line in lines if "joined" in line["message"])
        self.assertEqual((joined["match_id"], joined["client_id"]), (1, client.welcome.client_id))

    def drain_with_a_director(self):
        self.configure("drain_s = 3600\ndata_dir = 'data'")
        server = self.serve()
        director = self.connect(server)
        director.join(director.create_match(DIRECTED), role=v1.ROLE_DIRECTOR)
        self.assertEqual(server.get("/readyz")[0], 200)
        server.process.terminate()
        until("the drain", lambda: server.get("/readyz") == (503, "draining\n"))
        return server, director

    def test_a_drain_begins_no_match_and_ends_with_the_last(self):
        server, director = self.drain_with_a_director()
        self.assertEqual(server.get("/healthz")[0], 200)
        self.assertRaises(Refused, self.connect(server).create_match, DIRECTED)
        director.direct(v1.EndMatch(winning_team=2))
        self.assertEqual(server.exit_status(), 0)

        server = self.serve()
        status, text = server.get("/results/1")
        self.assertEqual((status, json.loads(text)["winning_team"]), (200, 2))
        for query, found in [("", 1), ("?before_match_id=2", 1), ("?before_match_id=1", 0)]:
            page = json.loads(server.get("/results" + query)[1])
            self.assertEqual(page, {"results": found * [json.loads(text)]})
        for path, status in [("/2", 404), ("/x", 404), ("?count=0", 400), ("?count=1", 200)]:
            self.assertEqual(server.get("/results" + path)[0], status, path)

    def test_a_second_signal_saves_the_match_at_once(self):
        server, _ = self.drain_with_a_director()
        self.assertEqual(server.stop(), 0)
        self.assertEqual(self.serve().metric("broadside_matches"), 1)


class Watching(ProgramTest):
    def test_the_metrics_follow_a_battle(self):
        server = self.serve()
        self.assertEqual(server.get("/healthz"), (200, "ok\n"))
        self.assertEqual([server.get(path)[0] for path in ("/results", "/else")], [404, 404])
        bots = self.start_bots(server, 6)
        server.await_metric("broadside_plate_hits_total", 1)
        self.assertEqual([server.metric(f"broadside_{n}") for n in ("clients", "matches")], [6, 1])
        report = self.report_of(bots)
        server.await_metric('broadside_closes_total{reason="client_left"}', 6)
        server.await_zero("broadside_clients")
        self.assertGreaterEqual(
            server.metric("broadside_shells_fired_total"), report["shells_fired"])
        for name in ("ticks_total", "tick_duration_seconds_sum", "tick_lateness_seconds_count",
                     "sent_bytes_total", "received_bytes_total"):
            self.assertGreater(server.metric(f"broadside_{name}"), 0, name)

    @unittest.skipUnless(shutil.which("promtool"), "promtool is not on the PATH")
    def test_promtool_finds_no_fault(self):
        page = self.serve().get("/metrics")[1]
        verdict = subprocess.run(
            ["promtool", "check", "metrics"], input=page, text=True, capture_output=True)
        self.assertEqual((verdict.returncode, verdict.stdout + verdict.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()
