"""What users stored with each release opens whole: content, a scenario, a config and its data.

Between them a release's files have every key that it added, and its recordings every kind of
command. `printed/` has what it made of them. A later version may only add fields to that.
"""

import json
import re
import shutil
import subprocess
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from broadside import Client, Refused, v1
from program_fixture import TIMEOUT_S, ProgramTest, until

HERE = Path(__file__).resolve().parent


class Stored:
    """The checks of every release. Its match 1 is finished, and its match 2 is saved."""

    release: Path
    shell: str  # One of its shell files.
    first_player: str  # The name of the first ship of match 2.
    verdicts = {"1": "agrees", "2": "agrees"}

    def setUp(self):
        super().setUp()
        shutil.copytree(self.release, self.directory, dirs_exist_ok=True)
        self.write("secret", "s" * 32)
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost",
             "-addext", "subjectAltName=IP:127.0.0.1",
             "-keyout", "key.pem", "-out", "certificate.pem"],
            cwd=self.directory, check=True, capture_output=True,
        )

    def printed(self, *arguments):
        done = self.run_program(*arguments)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def token_for(self, player, *more, secret="secret"):
        return self.printed("token", "--secret-file", secret, "--player", player, *more).strip()

    def connect_with(self, server, token):
        return self.enterContext(Client(
            port=server.port, token=token, ca_file=self.directory / "certificate.pem",
            timeout_s=TIMEOUT_S,
        ))

    def connect_as(self, server, player, *more, secret="secret"):
        return self.connect_with(server, self.token_for(player, *more, secret=secret))

    def serve_and_rejoin(self, *options):
        """A bot commands the saved ship until its player is back, so the token is made first."""
        token = self.token_for("account-1", "--match-key", "rematch")
        server = self.serve(*options)
        return server, self.connect_with(server, token).join()

    def assert_holds(self, found, pinned, place):
        if isinstance(pinned, dict):
            for key, value in pinned.items():
                self.assert_holds(found[key], value, f"{place}.{key}")
        elif isinstance(pinned, list):
            self.assertEqual(len(found), len(pinned), place)
            for index, value in enumerate(pinned):
                self.assert_holds(found[index], value, f"{place}[{index}]")
        else:
            self.assertEqual(found, pinned, place)

    def assert_prints(self, name, *arguments):
        pinned = (self.release / "printed" / name).read_text("utf-8")
        texts = self.printed(*arguments), pinned
        lines = (text.splitlines() if name.endswith(".jsonl") else [text] for text in texts)
        self.assert_holds(*([json.loads(line) for line in each] for each in lines), name)

    def test_recordings_give_their_events(self):
        for match in "1", "2":
            self.assert_prints(f"{match}.jsonl", "replay", "dump", f"data/replays/{match}.bsr")

    # Only this shows that each command, and each figure of the stored content, is read as it was
    # meant.
    def test_recordings_are_simulated_alike_up_to_a_corrected_result(self):
        for match, verdict in self.verdicts.items():
            for content in [], ["--content-dir", "content"]:
                done = self.run_program("replay", "verify", f"data/replays/{match}.bsr", *content)
                self.assertIn(verdict, done.stdout + done.stderr)

    def test_verify_names_changed_content_and_needs_no_stored_content(self):
        verify = "replay", "verify", "data/replays/2.bsr", "--content-dir", "content"
        shell = self.directory / f"content/shells/{self.shell}.toml"
        original = shell.read_text()
        shell.write_text(re.sub(r"(?m)^damage = .*", "damage = 1", original))
        self.assertEqual(
            self.run_program(*verify).stdout.splitlines(),
            [f'The content is not that of the recording: the shell "{self.shell}" differs'])
        shell.write_text(original)
        shutil.rmtree(self.directory / "data/content")
        self.assertIn("agrees", self.printed(*verify))

    def test_the_saved_match_resumes_is_killed_resumes_ends_and_plays_from_its_first_tick(self):
        resumed_s = 0
        for is_killed in True, False:
            server = self.serve("--web-port", "0", "--admin-port", "0")
            player = self.connect_as(server, "account-1", "--match-key", "rematch")
            match = player.join()
            self.assertGreater(match.snapshot.time_s, resumed_s)
            resumed_s = match.snapshot.time_s
            while match.snapshot.time_s < resumed_s + 1:
                player.update()
            if is_killed:
                server.kill()
                player.close()
        director = self.connect_as(server, "referee", "--role", "director")
        director.join(role=v1.ROLE_DIRECTOR, match_id=2)
        director.direct(v1.EndMatch(winning_team=1))
        until("the result", (self.directory / "data/results/2.json").exists)

        pages = [director.ask(v1.PlaybackQuery(match_id=2)).playback]
        while pages[-1].more:
            pages.append(director.ask(v1.PlaybackQuery(match_id=2, page=len(pages))).playback)
        events = [event for page in pages for event in page.events]
        self.assertEqual((events[0].tick, events[0].ship_joined.player_name),
                         (0, self.first_player))
        self.assertEqual(events[-1].match_ended.winning_team, 1)
        self.assertGreater(events[-1].time_s, resumed_s)

        pinned = (self.release / "printed/2.jsonl").read_text("utf-8").splitlines()
        dumped = self.printed("replay", "dump", "data/replays/2.bsr").splitlines()
        self.assertEqual(len(dumped), len(events))
        for line, pinned_line in zip(dumped, pinned):
            self.assert_holds(json.loads(line), json.loads(pinned_line), "2.jsonl")
        self.assertIn("agrees", self.printed("replay", "verify", "data/replays/2.bsr"))


class Release1_0(Stored, ProgramTest):
    release, shell, first_player = HERE / "1.0", "bursting", "Zoë"

    # At that tick, 1.0 tells a team which unseen ship has hit it.
    verdicts = Stored.verdicts | {"1": "at tick 21, an event differs"}

    def test_ships_maps_and_a_scenario(self):
        self.assert_prints("monitor.json", "check", "monitor", "--content-dir", "content", "--json")
        self.assert_prints("sound.json", "check", "sound", "--content-dir", "content", "--json")
        self.printed("run", "scenario.toml")

    def test_a_server_takes_up_the_config_the_results_and_the_saved_match(self):
        server, match = self.serve_and_rejoin("--web-port", "0", "--admin-port", "0")
        [result] = json.loads(server.get("/results")[1])["results"]
        self.assertEqual((result["match_key"], result["winning_team"]), ("final", 2))
        players = [(score["player_id"], score["player_name"]) for score in result["scoreboard"]]
        self.assertIn(("account-1", "Zoë"), players)

        joined = match.joined
        self.assertEqual((joined.match_id, joined.seat_id, joined.last_order_id), (2, 1, 2))
        self.assertEqual(joined.settings.tick_hz, 20)
        self.assertEqual(match.roster[joined.ship_id].player_name, "Zoë")
        self.assertEqual(match.ships[joined.ship_id].rudder, -0.5)

        guest = self.connect_as(server, "guest", "--role", "spectator")
        playback = guest.ask(v1.PlaybackQuery(match_id=1)).playback
        self.assertEqual((playback.info.map_name, playback.info.winning_team), ("sound", 2))
        self.assertEqual(playback.content.ship_classes[0].handling.turn_speed_loss_share, 0.2)
        self.assertTrue(playback.snapshots)


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.results.append((self.path, json.loads(body)))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class Release1_1(Stored, ProgramTest):
    release, shell, first_player = HERE / "1.1", "capped", "Bot 1"

    def setUp(self):
        super().setUp()
        self.write("previous_secret", "p" * 32)
        self.receiver = self.enterContext(HTTPServer(("127.0.0.1", 0), Receiver))
        self.receiver.results = []
        threading.Thread(target=self.receiver.serve_forever, args=[0.01]).start()
        self.addCleanup(self.receiver.shutdown)
        config = (self.release / "server.toml").read_text()
        self.write("server.toml", config.replace(":7503/", f":{self.receiver.server_port}/"))

    def test_ships_maps_a_spreadsheet_and_a_scenario(self):
        for name in "raider", "bay":
            self.assert_prints(f"{name}.json", "check", name, "--content-dir", "content", "--json")
        self.assert_prints("light.json", "check", "content/shells/light.csv", "--json")
        self.assert_prints("scenario.jsonl", "run", "scenario.toml", "--json")

    def test_a_server_lists_the_result_and_sends_it(self):
        server = self.serve()
        pinned = json.loads((self.release / "data/results/1.json").read_text("utf-8"))
        self.assert_holds(json.loads(server.get("/results")[1])["results"], [pinned], "results")
        sent = until("the unsent result", lambda: self.receiver.results)
        self.assertEqual(sent, [("/results", pinned)])

    def test_the_key_of_the_finished_match_stays_closed_without_its_result(self):
        for folder in "results", "unsent", "replays":
            shutil.rmtree(self.directory / "data" / folder)
        server = self.serve()
        with self.assertRaises(Refused) as raised:
            self.connect_as(server, "account-1", "--match-key", "final").join()
        self.assertEqual(raised.exception.refusal, v1.REFUSAL_NO_SUCH_MATCH)

    def test_a_server_takes_up_the_saved_match(self):
        server, match = self.serve_and_rejoin()
        ship = match.ships[match.ship_id]
        self.assertEqual((match.joined.match_id, match.joined.last_order_id), (2, 6))
        self.assertEqual([(effect.name, effect.ends_tick) for effect in ship.effects],
                         [("aiming", 0), ("overdrive", 4044), ("smoke", 648)])
        self.assertEqual((ship.charges_left, ship.flooding), ([1, 3, 4], [0]))
        self.assertEqual((ship.secondary_target_id, ship.secondaries_hold_fire), (2, True))
        self.assertEqual(set(match.torpedoes), {1332854184, 2724739870})
        self.assertLessEqual({40, 250}, {puff.radius_m for puff in match.smoke})
        self.assertEqual(match.zones[0].state.owning_team, 1)
        self.assertGreaterEqual(match.points[1], 312)
        self.assertEqual(match.values, {"orders": "Hold the bay"})

        director = self.connect_as(server, "referee", "--role", "director")
        whole = director.join(role=v1.ROLE_DIRECTOR, match_id=2)
        self.assertLess(whole.ships[match.ship_id].y_m, -0.033, "the water has made it settle")
        [player] = whole.players.values()
        self.assertEqual(json.loads(player.extra_json), {"loadout": "stealth"})

    def test_a_new_match_follows_the_config(self):
        server = self.serve()
        first = self.connect_as(server, "first", "--audience", "bay", secret="previous_secret")
        match = first.join()
        self.assertEqual((match.joined.match_id, match.joined.settings.mode), (3, "domination"))
        self.assertEqual((match.phase, match.phase_until_s), (v1.PHASE_WAITING, 45))
        self.connect_as(server, "second").join()
        events = []
        while match.phase != v1.PHASE_BATTLE:
            events += first.update().events
        [countdown] = (e for e in events if e.phase_changed.phase == v1.PHASE_COUNTDOWN)
        self.assertAlmostEqual(countdown.phase_changed.until_s - countdown.time_s, 0.5)


class Releases(unittest.TestCase):
    def test_each_folder_is_checked(self):
        self.assertEqual({file.parent for file in HERE.glob("*/names.json")},
                         {checks.release for checks in Stored.__subclasses__()})


if __name__ == "__main__":
    unittest.main()
