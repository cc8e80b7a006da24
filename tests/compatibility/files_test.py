"""What users stored with 1.0 opens whole: content, a scenario, a config and a data directory.

Between them its files have every key, and its recordings every kind of command. `printed/` has what
1.0 made of them. A later version may print more, but nothing else.
"""

import json
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from broadside import Client, v1
from program_fixture import PATIENCE_S, ProgramTest, until

RELEASE = Path(__file__).resolve().parent / "1.0"


class Stored(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASE, self.directory, dirs_exist_ok=True)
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

    def connect_as(self, server, player, *more):
        token = self.printed("token", "--secret-file", "secret", "--player", player, *more)
        return self.enterContext(Client(
            port=server.port, token=token.strip(), ca_file=self.directory / "certificate.pem",
            timeout_s=PATIENCE_S,
        ))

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
        pinned = (RELEASE / "printed" / name).read_text("utf-8")
        texts = self.printed(*arguments), pinned
        lines = (text.splitlines() if name.endswith(".jsonl") else [text] for text in texts)
        self.assert_holds(*([json.loads(line) for line in each] for each in lines), name)

    def test_ships_maps_and_a_scenario(self):
        self.assert_prints("monitor.json", "check", "monitor", "--content-dir", "content", "--json")
        self.assert_prints("sound.json", "check", "sound", "--content-dir", "content", "--json")
        self.printed("run", "scenario.toml")

    def test_recordings_give_their_events(self):
        for match in "1", "2":
            self.assert_prints(f"{match}.jsonl", "replay", "dump", f"data/replays/{match}.bsr")

    # Only this shows that each command, and each figure of the stored content, is read as it was
    # meant. At tick 21 of the first, 1.0 tells a team which unseen ship has hit it.
    def test_recordings_are_simulated_alike_up_to_a_corrected_result(self):
        for match, verdict in ("1", "at tick 21, an event differs"), ("2", "agrees"):
            for content in [], ["--content-dir", "content"]:
                done = self.run_program("replay", "verify", f"data/replays/{match}.bsr", *content)
                self.assertIn(verdict, done.stdout + done.stderr)

    def test_verify_names_changed_content_and_needs_no_stored_content(self):
        verify = "replay", "verify", "data/replays/2.bsr", "--content-dir", "content"
        shell = self.directory / "content/shells/bursting.toml"
        original = shell.read_text()
        shell.write_text(re.sub(r"(?m)^damage = .*", "damage = 1", original))
        self.assertEqual(
            self.run_program(*verify).stdout.splitlines(),
            ['The content is not that of the recording: the shell "bursting" differs'])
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
        self.assertEqual((events[0].tick, events[0].ship_joined.player_name), (0, "Zoë"))
        self.assertEqual(events[-1].match_ended.winning_team, 1)
        self.assertGreater(events[-1].time_s, resumed_s)

        pinned = (RELEASE / "printed/2.jsonl").read_text("utf-8").splitlines()
        dumped = self.printed("replay", "dump", "data/replays/2.bsr").splitlines()
        self.assertEqual(len(dumped), len(events))
        for line, pinned_line in zip(dumped, pinned):
            self.assert_holds(json.loads(line), json.loads(pinned_line), "2.jsonl")
        self.assertIn("agrees", self.printed("replay", "verify", "data/replays/2.bsr"))

    def test_a_server_takes_up_the_config_the_results_and_the_saved_match(self):
        server = self.serve("--web-port", "0", "--admin-port", "0")
        [result] = json.loads(server.get("/results")[1])["results"]
        self.assertEqual((result["match_key"], result["winning_team"]), ("final", 2))
        players = [(score["player_id"], score["player_name"]) for score in result["scoreboard"]]
        self.assertIn(("account-1", "Zoë"), players)

        match = self.connect_as(server, "account-1", "--match-key", "rematch").join()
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


if __name__ == "__main__":
    unittest.main()
