"""Results: in the log, sent to results.url, and one for each key."""

import hashlib
import hmac
import http.server
import json
import ssl
import subprocess
import threading
import unittest

from broadside import Client, Refused, v1
from program_fixture import TIMEOUT_S, ProgramTest

SECRET = "c9" * 32
DIRECTED = v1.CreateMatch(kind=v1.MATCH_KIND_DIRECTED)


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = self.server.status
        (self.server.taken if status < 300 else self.server.refused).append((self, body))
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


class Results(ProgramTest):
    def receiver(self, status, tls=None):
        receiver = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Handler))
        receiver.status, receiver.taken, receiver.refused = status, [], []
        if tls:
            receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        threading.Thread(target=receiver.serve_forever, args=[0.05]).start()
        self.addCleanup(receiver.shutdown)
        url = f"{'https' if tls else 'http'}://127.0.0.1:{receiver.server_port}/in?game=a%20b"
        self.configure(f"results.url = '{url}'\ndrain_s = {0 if status >= 300 else 3600}")
        return receiver

    def begin(self, server, token=""):
        director = self.enterContext(Client(port=server.port, token=token, timeout_s=TIMEOUT_S))
        director.join(director.create_match(DIRECTED), role=v1.ROLE_DIRECTOR)
        return director

    def play(self, server, token=""):
        self.begin(server, token).direct(v1.EndMatch(winning_team=2))

    def token(self, *more):
        minted = self.run_program(
            "token", "--player", "ada", *more, variables={"BROADSIDE_SECRET": SECRET})
        return minted.stdout.strip()

    def test_a_draining_server_logs_signs_and_sends_its_last_result(self):
        for more in [], ["--data-dir", "data"]:
            receiver = self.receiver(204)
            server = self.serve(*more, variables={"BROADSIDE_SECRET": SECRET})
            director = self.begin(server, self.token("--role", "director"))
            server.process.terminate()
            server.await_log("stopping")
            director.direct(v1.EndMatch(winning_team=2))
            self.assertEqual(server.exit_status(), 0)
            [(request, body)] = receiver.taken
            self.assertEqual(request.path, "/in?game=a%20b")
            self.assertEqual(json.loads(body)["winning_team"], 2)
            digest = hmac.new(SECRET.encode(), body, hashlib.sha256).hexdigest()
            self.assertEqual(request.headers["Broadside-Signature"], "sha256=" + digest)
            self.assertEqual(server.log().count("result: " + body.decode()), 1)

    def test_a_result_waits_across_restarts_and_is_taken_once(self):
        receiver = self.receiver(503)
        port = self.lasting_port()
        server = self.serve(port=port)
        self.play(server)
        server.await_metric("broadside_result_send_failures_total", 2)
        self.assertEqual(server.metric("broadside_unsent_results"), 1)
        server.kill()
        self.assertEqual(self.serve(port=port).stop(), 0)
        receiver.status = 200
        for _ in range(2):
            self.assertEqual(self.serve(port=port).stop(), 0)
        self.assertEqual(len(receiver.taken), 1)
        attempts = receiver.refused + receiver.taken
        self.assertEqual(len({(r.headers["Idempotency-Key"], body) for r, body in attempts}), 1)
        self.assertNotIn("Broadside-Signature", attempts[0][0].headers)

    def test_a_result_that_is_neither_sent_nor_kept_fails_the_stop(self):
        self.receiver(500)
        server = self.serve()
        self.play(server)
        self.assertEqual(server.stop(), 1)
        self.assertIn("did not take every result", server.log())

    def test_https_needs_a_trusted_certificate_for_the_host(self):
        for name, is_trusted, is_taken in [
            ("IP:127.0.0.1", True, True), ("IP:127.0.0.1", False, False),
            ("DNS:other.invalid", True, False),
        ]:
            subprocess.run(
                "openssl req -x509 -newkey ed25519 -nodes -subj /CN=receiver -keyout key.pem"
                f" -out certificate.pem -addext subjectAltName={name}".split(),
                cwd=self.directory, check=True, capture_output=True,
            )
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(self.directory / "certificate.pem", self.directory / "key.pem")
            receiver = self.receiver(200, tls)
            trust = {"SSL_CERT_FILE": "certificate.pem"} if is_trusted else {}
            server = self.serve(variables=trust)
            self.play(server)
            server.await_log("the result was sent" if is_taken else "certificate verify failed")
            self.assertEqual(len(receiver.taken), is_taken)
            server.kill()

    def test_a_bad_url_is_refused_and_not_shown(self):
        for url in "ftp://127.0.0.1/x", "127.0.0.1:80", "http://", "http://a:hush@127.0.0.1/":
            outcome = self.run_program("serve", "--check", variables={"BROADSIDE_RESULTS_URL": url})
            self.assertEqual(outcome.returncode, 2, url)
            self.assertIn("BROADSIDE_RESULTS_URL: ", outcome.stderr)
            self.assertNotIn("hush", outcome.stderr)

    def test_a_key_gets_no_second_match(self):
        director = self.token("--role", "director", "--match-key", "final")
        player = self.token("--match-key", "final")
        secret = {"BROADSIDE_SECRET": SECRET}

        def assert_refused(server):
            for attempt in (
                lambda: self.begin(server, director),
                lambda: self.enterContext(Client(port=server.port, token=player)).join(),
            ):
                with self.assertRaises(Refused) as refused:
                    attempt()
                self.assertEqual(refused.exception.refusal, v1.REFUSAL_NO_SUCH_MATCH)

        for more, port in ([], 0), ([], self.lasting_port()), (["--data-dir", "data"], 0):
            server = self.serve(*more, port=port, variables=secret)
            self.play(server, director)
            assert_refused(server)
            server.kill()
            if more or port:
                server = self.serve(*more, port=port, variables=secret)
                assert_refused(server)
                server.await_zero("broadside_unwritten_results")


if __name__ == "__main__":
    unittest.main()
