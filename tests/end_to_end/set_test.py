"""`--set` on the tools that load their content in their own way."""

import json
import unittest

from program_fixture import ProgramTest

SCENARIO = """ship = [{ class = 'iowa' }]
shot = [{ shell = 'iowa_ap', from_m = [64, 1, 0], velocity_mps = [-512, 0, 0] }]"""


class Set(ProgramTest):
    def output_of(self, *arguments):
        done = self.run_program(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_run_takes_a_shells_damage(self):
        def damage(amount):
            events = self.output_of("run", "shot.toml", "--set", f"iowa_ap.damage={amount}")
            return sum(event.get("damage_dealt", {}).get("amount", 0) for event in events)

        self.write("shot.toml", SCENARIO)
        self.assertGreater(damage(1000), 0)
        self.assertAlmostEqual(damage(2000), 2 * damage(1000))

    def test_duel_takes_a_constant(self):
        duel = "duel", "baltimore,baltimore", "iowa", "--matches", "2", "--map", "open_sea"
        self.assertGreater(self.output_of(*duel)[0]["damage_shares"]["fire"], 0)
        [changed] = self.output_of(*duel, "--set", "constants.fires_max=0")
        self.assertEqual(changed["damage_shares"]["fire"], 0)

    def test_export_takes_a_maps_key(self):
        export = "export", "open_sea", "sea.glb"
        self.assertEqual(self.output_of(*export)[0]["zones"], 3)
        self.assertEqual(self.output_of(*export, "--set", "open_sea.zone=[]")[0]["zones"], 0)

    def test_each_refuses_a_change_to_what_it_does_not_use(self):
        self.write("shot.toml", SCENARIO)
        for tool in ("run", "shot.toml"), ("duel", "iowa", "iowa"), ("export", "iowa", "a.glb"):
            done = self.run_program(*tool, "--set", "yamato.hit_points=1")
            self.assertEqual(done.returncode, 2)
            self.assertIn('uses nothing that is named "yamato"', done.stderr)


if __name__ == "__main__":
    unittest.main()
