"""The add-on in real Godot against the real server."""

import os
import subprocess
import sys

from godot_fixture import ROOT, GodotTest, main

sys.path.append(str(ROOT / "tests/clients/python"))
from flaky_proxy import FlakyProxy  # noqa: E402

# The teams begin close, and each ahead of the other, so that the guns need not turn for long.
NEAR = """size_m = [30000, 30000]
spawn = [{ team = 1, position_m = [0, 0, 0] }, { team = 2, position_m = [800, 0, 1500] }]"""
TLS = "tls = { certificate_file = 'server.pem', key_file = 'server.key' }\n"
DUEL = "data_dir = 'data'\nmatch.seats = 2\nmatch.bots = true\n"
# Godot itself prints these.
TLS_ERRORS = ["TLS handshake error", "mbedtls error"]
SECRET = "access.secret_file = 'secret'\n"


def url_of(server, scheme, host="127.0.0.1"):
    return f"{scheme}://{host}:{server.web_port if scheme.startswith('ws') else server.port}"


class Client(GodotTest):
    def setUp(self):
        super().setUp()
        self.write("content/maps/pond.toml", NEAR)
        self.write("secret", os.urandom(32).hex())

    def certificate(self, name):
        command = f"""openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 1
            -subj /CN={name} -addext subjectAltName=DNS:localhost
            -keyout {name}.key -out {name}.pem"""
        subprocess.run(command.split(), cwd=self.directory, check=True, capture_output=True)
        return self.directory / f"{name}.pem"

    def enlarge_content(self):
        shell = (ROOT / "armor_meshes/fleet/shells/iowa_ap.toml").read_text()
        for index in range(30):
            self.write(f"content/shells/s{index}.toml", f"{shell}\n[extra]\ntext = '{'x' * 3000}'")

    def play(self, scheme):
        has_tls = scheme in ("tls", "wss")
        certificate = self.certificate("server") if has_tls else "none"
        self.configure(DUEL + SECRET + (TLS if has_tls else ""))
        # The port that the client uses stays the same across the restart.
        port = self.lasting_port()
        flags, game_port = (["--web-port", str(port)], 0) if "ws" in scheme else ([], port)
        server = self.serve(*flags, port=game_port)
        token = self.run_program("token", "--secret-file", "secret", "--player", "ada").stdout

        def restart():
            server.kill()
            self.serve(*flags, port=game_port)

        url = url_of(server, scheme, "localhost")
        self.run_script("client", "is_turned_away", url, certificate, "BAD_TOKEN", "token")
        self.run_script(
            "client", "play", url, certificate, token.strip(), cues={"KILL": restart},
            errors=TLS_ERRORS if has_tls else [],
        )

    def test_on_tcp_it_is_told_of_a_bad_token_hits_a_ship_and_survives_a_kill(self):
        self.play("tcp")

    def test_the_same_on_websocket(self):
        self.play("ws")

    def test_the_same_on_tcp_with_tls(self):
        self.play("tls")

    def test_the_same_on_websocket_with_tls(self):
        self.play("wss")

    def test_a_certificate_must_be_trusted_and_name_the_host(self):
        certificate, other = self.certificate("server"), self.certificate("other")
        self.configure(TLS)
        server = self.serve()
        cases = ("localhost", "none"), ("localhost", other), ("127.0.0.1", certificate)
        for scheme in "tls", "wss":
            for host, trusted in cases:
                with self.subTest(scheme, host=host, trusted=trusted):
                    self.run_script(
                        "client", "is_turned_away", url_of(server, scheme, host), trusted,
                        "UNSPECIFIED", "certificate", errors=TLS_ERRORS,
                    )

    def test_it_says_when_no_server_answers(self):
        for scheme in "tcp", "ws":
            url = f"{scheme}://127.0.0.1:{self.lasting_port()}"
            self.run_script("client", "is_turned_away", url, "none", "UNSPECIFIED", "no server")

    def test_a_replaced_client_does_not_come_back(self):
        server = self.serve()
        for scheme in "tcp", "ws":
            self.run_script("client", "is_replaced", url_of(server, scheme))

    def test_cuts_lose_no_event_and_double_no_order(self):
        proxy = self.enterContext(FlakyProxy(self.serve().port))
        url = f"tcp://127.0.0.1:{proxy.port}"
        self.run_script("client", "is_cut_off", url, cues={"CUT": proxy.cut})

    def run_with_outages(self, case, server, *arguments):
        proxy = self.enterContext(FlakyProxy(server.port))

        def go_down():
            proxy.is_down = True
            proxy.cut()

        cues = {"DOWN": go_down, "UP": lambda: setattr(proxy, "is_down", False)}
        self.run_script("client", case, f"tcp://127.0.0.1:{proxy.port}", *arguments, cues=cues)

    def test_only_the_newest_waiting_aim_is_sent_and_it_gives_up_in_time(self):
        self.run_with_outages("aims_while_away", self.serve())

    def test_after_a_long_drop_the_match_is_reset_or_gone(self):
        self.configure("limits.resume_s = 1")
        server = self.serve()
        self.run_with_outages("stays_away_too_long", server, url_of(server, "tcp"))

    def test_a_tight_loop_of_orders_stays_within_the_limits(self):
        self.configure("limits.messages_per_s = 20")
        self.run_script("client", "orders_in_a_tight_loop", url_of(self.serve(), "tcp"))

    def test_content_is_fetched_once_and_again_if_its_file_is_damaged(self):
        self.enlarge_content()
        url = url_of(self.serve(), "ws")
        self.run_script("client", "caches_content", url, self.directory / "cache")

    def test_the_socket_of_a_web_export_takes_a_large_welcome(self):
        self.enlarge_content()
        self.run_script("client", "uses_browser_socket", url_of(self.serve(), "ws") + "/ws")

    def test_a_director_sees_torpedoes_and_smoke_and_loads_meshes(self):
        self.run_script("client", "directs", url_of(self.serve(), "ws"))

    def test_each_mistake_is_named(self):
        url = url_of(self.serve(), "tcp")
        self.run_script("client", "makes_mistakes", url, errors=["Broadside:"])


if __name__ == "__main__":
    main()
