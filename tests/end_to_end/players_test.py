"""The real server under realistic players: poor links, frequent aiming and much content."""

import json
import subprocess
import time
import unittest
from pathlib import Path

from broadside import Client, v1
from program_fixture import PROGRAM, TIMEOUT_S, ProgramTest, until
from slow_link import SlowLink


class PoorLink(ProgramTest):
    def play(self, client, seconds):
        """Aims 20 times a second. Returns the results that came, by order id."""
        results = {}
        for step in range(20 * seconds):
            client.give(v1.Aim(aim_point_m=v1.Vec3(x=step, z=5000)))
            results |= {each.order_id: each for each in client.update(wait=False).results}
            time.sleep(0.05)
        return results

    def test_a_player_keeps_control_and_lag_does_not_grow(self):
        self.write("server.toml", "match = { bots = true, seed = 1, map = 'straits' }")
        server = self.serve()
        cache = {}
        witness = self.enterContext(Client(port=server.port, content_cache=cache))
        link = self.enterContext(SlowLink(server.port, delay_s=0.2, bytes_per_s=8000))
        client = self.enterContext(
            Client(port=link.port, timeout_s=TIMEOUT_S, silence_s=20, content_cache=cache)
        )
        match = client.join()
        watched = witness.join(match.joined.match_id, role=v1.ROLE_SPECTATOR)
        for throttle in -1, 0.5, -0.5:
            link.stall(5)
            results = self.play(client, 2)
            steer = client.give(v1.Steer(throttle=throttle))
            results |= self.play(client, 7)
            self.assertEqual(results[steer].refusal, v1.REFUSAL_UNSPECIFIED)
            self.assertAlmostEqual(match.ships[match.joined.ship_id].throttle, throttle, places=2)
            witness.update(wait=False)
            client.update()
            self.assertLess(watched.snapshot.time_s - match.snapshot.time_s, 1)
        self.assertEqual((client.resumes, match.lost_events), (0, 0))


class FrequentAiming(ProgramTest):
    def test_bots_aim_over_websocket_with_tls_and_the_metrics_show_it(self):
        command = """openssl req -x509 -newkey ed25519 -noenc -subj /CN=broadside -days 1
            -addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.pem"""
        subprocess.run(command.split(), cwd=self.directory, check=True, capture_output=True)
        self.configure("tls = { certificate_file = 'server.pem', key_file = 'server.key' }")
        server = self.serve()
        reports = {}
        for encoding in "plain", "compact":
            bots = self.run_program(
                "bots", "--connect", f"127.0.0.1:{server.web_port}", "--websocket", "--ca-file",
                "server.pem", "--aim-hz", "20", "--clients", "72", "--encoding", encoding,
                "--seconds", "8", "--json",
            )
            self.assertEqual(bots.returncode, 0, bots.stdout + bots.stderr)
            report = reports[encoding] = json.loads(bots.stdout.splitlines()[-1])
            self.assertEqual((report["joined"], report["lost_events"]), (72, 0))
            self.assertGreater(report["orders"], 72 * 20)
        self.assertLess(reports["compact"]["bytes_per_client_s"],
                        reports["plain"]["bytes_per_client_s"])
        orders = sum(report["orders"] - report["refused_orders"] for report in reports.values())
        self.assertGreaterEqual(server.metric("broadside_order_latency_seconds_count"), orders)
        self.assertGreater(server.metric('broadside_thread_busy_seconds_total{pool="web_port"}'), 0)


class MuchContent(ProgramTest):
    def add_shell(self, name, mass_kg):
        shell = (Path(PROGRAM).parent / "share/broadside/shells/iowa_ap.toml").read_text()
        self.write(f"content/shells/{name}.toml", shell.replace("= 1225", f"= {mass_kg}"))

    def stored_bytes(self):
        return sum(file.stat().st_size for file in self.directory.glob("data/content/*.bsc"))

    def test_a_welcome_larger_than_the_outbox_leaves_room_for_the_next_answer(self):
        self.configure("limits.outbox_bytes = 16384")
        server = self.serve()
        cache = {}
        plain = self.connect(server)
        self.assertGreater(plain.welcome.ByteSize(), 16384)
        self.assertEqual(plain.list_matches(), [])
        for _ in range(2):
            sent = server.metric("broadside_sent_bytes_total")
            with Client(port=server.port, content_cache=cache) as client:
                self.assertEqual(client.welcome.content, plain.welcome.content)
        self.assertLess(server.metric("broadside_sent_bytes_total") - sent, 4000)
        self.assertEqual(list(cache), [plain.welcome.content_hash])

    def test_a_reload_stores_no_unchanged_mesh_again(self):
        self.configure("data_dir = 'data'")
        self.add_shell("trial", 1000)
        server = self.serve()
        self.connect(server).join()
        before = until("the content", self.stored_bytes)
        self.add_shell("trial", 1001)
        server.reload()
        self.assertGreater(self.stored_bytes(), before)
        self.assertLess(self.stored_bytes(), 1.1 * before)


if __name__ == "__main__":
    unittest.main()
