"""Runs the examples as a newcomer would."""

import re
import subprocess
import sys
import unittest

from broadside import v1
from server_fixture import ROOT, TIMEOUT_S, ServerTest


class Examples(ServerTest):
    config = "[match]\ntime_scale = 10\n"

    def start(self, name, *arguments):
        example = ROOT / "clients/python/examples" / name
        command = [sys.executable, "-u", example, "--port", str(self.port), *arguments]
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(process.kill)
        return process

    def finish(self, process):
        output = process.communicate(timeout=TIMEOUT_S)[0]
        self.assertEqual(process.returncode, 0, output)
        return output

    def test_the_director_shows_that_angling_saves_the_citadel(self):
        _, broadside_on, angled = re.split(r"At yaw \d+:\n", self.finish(self.start("director.py")))
        self.assertRegex(broadside_on, r"belt.*: penetrated\n")
        self.assertRegex(broadside_on, r"13500 damage")
        self.assertRegex(angled, r": ricochet\n")
        self.assertNotRegex(angled, r"13500 damage")

    def test_the_player_leads_and_hits_its_enemy(self):
        player = self.start("player.py")
        director = self.connect()
        while not (matches := [info for info in director.list_matches() if info.players]):
            self.assertIsNone(player.poll())
        match = director.join(matches[0].match_id, role=v1.ROLE_DIRECTOR)
        self.until(director, lambda _: len(match.roster) == 2)
        ada, bot = sorted(match.roster.values(), key=lambda line: line.is_bot)

        # Quick guns at close range spare the test a long fight.
        own = match.ships[ada.ship_id]
        ahead = v1.Pose(position_m=v1.Vec3(x=own.x_m, z=own.z_m * 0.6), yaw_deg=90)
        director.direct(
            v1.PoseShip(ship_id=bot.ship_id, pose=ahead),
            v1.TuneShip(ship_id=ada.ship_id, reload_scale=0.02),
        )
        self.until(director, lambda update: any(
            event.damage_dealt.attacker_id == ada.ship_id for event in update.events
        ))
        director.direct(v1.EndMatch())

        output = self.finish(player)
        [score] = [score for score in match.ended.scoreboard if score.ship_id == ada.ship_id]
        self.assertRegex(output, rf"s: [1-9]\d* damage to ship {bot.ship_id}\n")
        self.assertIn(f"Ada: {score.shells_fired} shells, {score.damage_dealt:.0f} damage", output)


if __name__ == "__main__":
    unittest.main()
