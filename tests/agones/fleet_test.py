"""The real server, with the settings that the files in docker/ give it, but on loopback."""

import os
import secrets
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml
from broadside import Client, v1
from fake_sidecar import DOCKER, FLEET, TIMEOUT_S, Sidecar, until

PROGRAM = os.environ["BROADSIDE_PROGRAM"]
POD_TEMPLATE = FLEET["template"]["spec"]["template"]
POD = POD_TEMPLATE["spec"]
CONTAINER = POD["containers"][0]


class Deployed(unittest.TestCase):
    def setUp(self):
        self.sidecar = self.enterContext(Sidecar())
        self.local = {"BROADSIDE_DATA_DIR": self.enterContext(tempfile.TemporaryDirectory())}
        self.variables = {
            variable["name"]: variable.get("value", "") for variable in CONTAINER["env"]
        }
        self.variables["BROADSIDE_SECRET"] = secrets.token_hex(32)
        self.assertIn("BROADSIDE_ACCESS_AUDIENCE", self.variables)
        self.variables["BROADSIDE_ACCESS_AUDIENCE"] = "broadside-1"
        self.mount_tls_secret()

    def mount_tls_secret(self):
        """Kubernetes gives the two files of a TLS secret these names."""
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        subprocess.run([
            "openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost",
            "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "tls.key", "-out", "tls.crt",
        ], cwd=directory, check=True, capture_output=True)
        self.ca_file = directory / "tls.crt"
        [volume] = (volume["name"] for volume in POD["volumes"] if "secret" in volume)
        [mount] = (one["mountPath"] for one in CONTAINER["volumeMounts"] if one["name"] == volume)
        for name, value in self.variables.items():
            self.variables[name] = value.replace(mount, str(directory))

    def serve(self):
        variables = self.variables | self.local | {
            "BROADSIDE_ADMIN_BIND": "127.0.0.1",
            "AGONES_SDK_HTTP_PORT": str(self.sidecar.port),
        }
        self.server = self.enterContext(subprocess.Popen(
            [PROGRAM, "serve", "--port", "0"], env=variables, stdout=subprocess.PIPE, text=True
        ))
        self.addCleanup(self.server.kill)
        self.port, _, self.admin_port = (
            int(self.server.stdout.readline().rpartition(":")[2]) for _ in range(3)
        )

    def join(self, player, key, role="player"):
        command = [PROGRAM, "token", "--player", player, "--match-key", key, "--role", role]
        command += ["--audience", "broadside-1"]
        token = subprocess.check_output(command, env=self.variables, text=True).strip()
        client = self.enterContext(
            Client(port=self.port, token=token, timeout_s=TIMEOUT_S, ca_file=self.ca_file)
        )
        return client, client.join(role=v1.Role.Value(f"ROLE_{role.upper()}")).joined.match_id

    def end(self, key):
        director, _ = self.join("referee", key, "director")
        director.direct(v1.EndMatch())

    def is_healthy(self):
        variables = {"BROADSIDE_ADMIN_PORT": str(self.admin_port)}
        check = subprocess.run([DOCKER / "healthcheck"], env=variables, capture_output=True)
        return check.returncode == 0

    def test_lives_from_ready_to_overflow(self):
        self.serve()
        self.sidecar.start()
        until(self.sidecar.is_selected)
        self.sidecar.allocate()
        self.sidecar.allocate()
        _, first = self.join("ada", "first")
        _, same = self.join("bob", "first")
        _, second = self.join("cy", "second")
        self.assertEqual(first, same)
        self.assertNotEqual(first, second)
        self.end("first")
        until(lambda: self.sidecar.rooms == 1)

        self.sidecar.overflow()
        until(lambda: not self.sidecar.is_selected())
        until(lambda: self.sidecar.capacity == 1)
        self.assertIsNone(self.server.poll())
        self.end("second")
        self.assertEqual(self.server.wait(TIMEOUT_S), 0)
        self.assertEqual((self.sidecar.state, self.sidecar.rooms), ("Shutdown", 0))

    def test_sigterm_stops_allocations_and_lets_the_match_go_on(self):
        self.sidecar.start()
        self.serve()
        until(self.sidecar.is_selected)
        self.sidecar.allocate()
        director, _ = self.join("referee", "only", "director")
        self.server.terminate()
        until(lambda: not self.sidecar.is_selected())
        reports = self.sidecar.heard("POST /health")
        until(lambda: self.sidecar.heard("POST /health") > reports)
        director.direct(v1.EndMatch())
        self.assertEqual(self.server.wait(TIMEOUT_S), 0)
        self.assertEqual(self.sidecar.state, "Shutdown")

    def test_the_images_health_check_follows_the_server(self):
        self.serve()
        until(self.is_healthy)
        self.server.terminate()
        self.assertEqual(self.server.wait(TIMEOUT_S), 0)
        self.assertFalse(self.is_healthy())

    def test_the_network_policy_opens_only_the_players_ports_to_all(self):
        policy = yaml.safe_load((DOCKER / "agones/network_policy.yaml").read_text())["spec"]
        labels = POD_TEMPLATE["metadata"]["labels"]
        self.assertLessEqual(policy["podSelector"]["matchLabels"].items(), labels.items())
        public = [
            port["port"] for rule in policy["ingress"] if not rule.get("from")
            for port in rule["ports"]
        ]
        ports = FLEET["template"]["spec"]["ports"]
        self.assertEqual(public, [port["containerPort"] for port in ports])

    def test_the_compose_files_settings_are_good(self):
        server = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"]["server"]
        variables = server["environment"] | self.local | {"BROADSIDE_NETWORK_BIND": "0.0.0.0"}
        subprocess.run([PROGRAM, "serve", "--check"], env=variables, check=True)
        self.assertTrue(all(port.startswith("127.0.0.1:") for port in server["ports"]))


if __name__ == "__main__":
    unittest.main()
