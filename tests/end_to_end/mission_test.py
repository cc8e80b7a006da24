"""A director's whole game on the real program: through a crash, and as the co-op example."""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

from broadside import Client, v1
from program_fixture import POND, TIMEOUT_S, ProgramTest, until

COOP = Path(__file__).resolve().parents[2] / "clients/python/examples/coop.py"


class Mission(ProgramTest):
    def result(self):
        file = self.directory / "data/results/1.json"
        until("the result", file.exists)
        return json.loads(file.read_text())

    def await_event(self, client, find):
        for _ in range(TIMEOUT_S * 10):
            for event in client.update().events:
                if find(event):
                    return event
        self.fail("it never came")

    def test_torpedoes_smoke_a_capture_and_values_go_on_after_a_kill(self):
        zone = "zone = [{ name = 'A', position_m = [-2500, 0, 0], radius_m = 1000 }]"
        self.write("content/maps/pond.toml", f"{POND}\n{zone}")
        self.configure("""data_dir = 'data'
            match.mode = 'domination'
            match.constants.capture_s = 12""")
        port = self.lasting_port()
        server = self.serve(port=port)
        player = self.connect(server)
        player.join(team=1, ship_class="fletcher")
        director = self.connect(server)
        match = director.join(1, role=v1.ROLE_DIRECTOR)
        [target, bot] = director.direct(
            v1.SpawnShip(ship_class="iowa", team=2, pose=v1.Pose(position_m=v1.Vec3(x=12000))),
            v1.SpawnBot(ship_class="fletcher", team=2, pose=v1.Pose(position_m=v1.Vec3(z=12000))),
        )
        while match.zones[0].progress(match.snapshot.time_s) < 0.5:
            director.update()
        [torpedo] = [each for each in match.content.shell_types if each.name == "fletcher_torpedo"]
        start_m = v1.Vec3(x=12000 - 6 * torpedo.torpedo.speed_mps)
        results = director.direct(
            v1.LaunchTorpedo(shell_type=torpedo.name, from_m=start_m, yaw_deg=90),
            v1.LaySmoke(center_m=v1.Vec3(z=500), radius_m=400, duration_s=600),
            v1.SetValue(key="wave", value="2", audience=v1.VALUE_AUDIENCE_TEAM_1),
            v1.SendBot(ship_id=bot.id, is_idle=True),
            v1.OrderShip(ship_id=bot.id, order=v1.Order(steer=v1.Steer(throttle=-0.25))),
        )
        self.assertFalse(any(result.refusal for result in results))
        server.kill()

        server = self.serve(port=port)
        watcher = self.connect(server)
        watched = watcher.join(1, role=v1.ROLE_SPECTATOR)
        self.assertEqual(list(watched.torpedoes), [results[0].id])
        self.assertEqual([puff.radius_m for puff in watched.smoke], [400])
        self.assertEqual(watched.values, {"wave": "2"})
        self.assertGreaterEqual(watched.zones[0].progress(watched.snapshot.time_s), 0.5)
        hit = self.await_event(
            director, lambda event: event.damage_dealt.cause == v1.DAMAGE_CAUSE_TORPEDO
        )
        self.assertEqual(hit.damage_dealt.ship_id, target.id)
        taken = self.await_event(player, lambda event: event.zone_changed.owning_team == 1)
        self.assertAlmostEqual(taken.time_s, 12, delta=0.5)
        self.assertEqual(match.ships[bot.id].throttle, -0.25)
        director.direct(v1.EndMatch())
        result = self.result()
        self.assertEqual((result["mode"], result["values"]), ("domination", {"wave": "2"}))
        self.assertEqual(sum(ship["zones_captured"] for ship in result["scoreboard"]), 1)
        self.assertEqual(server.stop(), 0)
        self.verify_recordings()

    def token(self, player, *more):
        arguments = "--secret-file", "secret", "--player", player, "--match-key", "mission-1"
        return self.run_program("token", *arguments, *more).stdout.strip()

    def test_the_coop_example_runs_three_waves_and_leaves_a_score(self):
        self.assertLess(len(COOP.read_text().splitlines()), 100)
        self.write("secret", os.urandom(32).hex())
        self.configure("data_dir = 'data'\naccess.secret_file = 'secret'")
        server = self.serve()

        def connect(*claims):
            client = Client(port=server.port, token=self.token(*claims), timeout_s=TIMEOUT_S)
            return self.enterContext(client)

        command = [sys.executable, COOP, "--port", str(server.port), "--players", "2",
                   "--countdown-s", "0.5", "--token", self.token("host", "--role", "director")]
        mission = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(mission.kill)
        self.assertEqual(mission.stdout.readline(), "Join team 1 of match 1\n")
        ada = connect("ada", "--team", "1", "--extra", '{"reload_scale": 0.5}')
        played = ada.join()
        self.assertEqual(played.phase, v1.PHASE_WAITING)
        connect("bob", "--team", "1").join()

        # A second director sinks each wave in the players' name, which spares the test the fights.
        helper = connect("helper", "--role", "director")
        match = helper.join(role=v1.ROLE_DIRECTOR)
        for update in helper.updates():
            for event in update.events:
                if event.ship_joined.is_bot:
                    helper.give(v1.Direct(directives=[v1.Directive(damage_ship=v1.DamageShip(
                        ship_id=event.ship_joined.ship_id, amount=1e9, attacker_id=played.ship_id
                    ))]))
        self.assertEqual(mission.communicate(timeout=TIMEOUT_S)[0], "Score: 600\n")
        self.assertEqual(match.ships[played.ship_id].modifiers.reload_scale, 0.5)
        list(ada.updates())
        self.assertEqual(played.values, {"score": "600", "wave": "3"})
        result = self.result()
        self.assertEqual((result["winning_team"], result["values"]["score"]), (1, "600"))
        best = result["scoreboard"][0]
        self.assertEqual((best["player_id"], best["ships_sunk"]), ("ada", 6))
        self.assertEqual(server.stop(), 0)
        self.verify_recordings()


if __name__ == "__main__":
    unittest.main()
