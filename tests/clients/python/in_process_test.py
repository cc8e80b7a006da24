"""Battles and tools through the C interface, held to the real program."""

import copy
import csv
import json
import os
import re
import subprocess
import unittest

import pandas

from broadside import Battle, Content, InputError, Refused, tools, v1
from server_fixture import PROGRAM, ROOT, ServerTest, only, vec

CONTENT = Content()


def program(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=True).stdout


def salvo():
    target = v1.Pose(position_m=vec(6000, 0, 0))
    fire = v1.Order(fire=v1.Fire(aim_point_m=vec(6000, 4, 0)))
    return [
        ([v1.SpawnShip(ship_class="iowa", team=1, pose=v1.Pose(), follows_helm=True),
          v1.SpawnShip(ship_class="yamato", team=2, pose=target),
          v1.OrderShip(ship_id=1, order=fire)], 900),
        ([v1.OrderShip(ship_id=1, order=fire),
          v1.OrderShip(ship_id=1, order=v1.Order(steer=v1.Steer(throttle=1)))], 300),
    ]


class Battles(ServerTest):
    def test_a_battle_has_the_events_of_a_stepped_match(self):
        director, match = self.direct(
            kind=v1.MATCH_KIND_STEPPED, map_name="open_sea", seed=7, fog_of_war=v1.CHOICE_NO
        )
        settings = match.joined.settings
        battle = Battle(CONTENT, seed=7, map_name=settings.sea_map.name,
                        time_scale=settings.time_scale)
        served, own = [], []
        for directives, ticks in salvo():
            results = director.direct(*directives, step_ticks=ticks)
            served += director.update().events
            step = battle.step(*directives, ticks=ticks)
            own += step.events
            self.assertEqual(step.results, results)
        self.assertEqual(own, served)
        self.assertTrue(only("shell_fired", own))
        self.assertEqual(battle.snapshot(), match.snapshot)
        self.assertGreater(battle.snapshot().ships[0].z_m, 1)

    def test_a_copy_and_a_restored_battle_go_on_alike(self):
        battle = Battle(CONTENT)
        for directives, ticks in salvo():
            battle.step(*directives, ticks=ticks // 10)
        saved, twin = battle.save(), copy.deepcopy(battle)
        events = battle.step(ticks=300).events
        self.assertEqual(twin.step(ticks=300).events, events)
        battle.restore(saved)
        self.assertNotEqual(battle.state_hash(), twin.state_hash())
        battle.step(ticks=300)
        self.assertEqual(battle.state_hash(), twin.state_hash())

    def test_mistakes_raise(self):
        self.assertRaisesRegex(InputError, "arcade", Battle, CONTENT, rules="arcde")
        self.assertRaisesRegex(InputError, "fires", Battle, CONTENT, constants={"fires_max": -1})
        self.assertRaisesRegex(InputError, "nowhere", Content, "nowhere")
        self.assertRaisesRegex(InputError, "iowa_ap", tools.table, "iowa_app")
        self.assertRaisesRegex(InputError, "--rang", tools.shot, "iowa_ap", "iowa", rang=1)
        self.assertRaisesRegex(InputError, "serve", tools.run, "serve")
        self.assertRaises(Refused, Battle(CONTENT).ask, v1.ArmorQuery(ship_class="none"))


class Tools(unittest.TestCase):
    def assert_as_csv(self, records, *arguments):
        rows = csv.DictReader(program(*arguments, "--csv").splitlines())
        expected = pandas.DataFrame(rows).astype(float)
        frame = pandas.DataFrame(records)
        pandas.testing.assert_frame_equal(frame, expected[frame.columns], atol=1e-6)

    def test_a_table_and_a_sweep_have_the_figures_of_the_csv(self):
        self.assert_as_csv(tools.table("iowa_ap", ranges_m=[12, 500]),
                           "table", "iowa_ap", "--ranges-m=12.0,500")
        self.assert_as_csv(tools.sweep("iowa_ap", "iowa", ranges_m=[9000], shots=50),
                           "sweep", "iowa_ap", "iowa", "--ranges-m=9000", "--shots=50")

    def test_a_shot_has_the_plates_and_the_damage_of_the_text(self):
        text = program("shot", "iowa_ap", "iowa", "--range-m=12000", "--angle-deg=-5")
        shot = tools.shot("iowa_ap", "iowa", range_m=12000, angle_deg=-5)
        plates = pandas.DataFrame(shot["plates"])
        self.assertEqual(list(plates.plate), re.findall(r"Plate \d+: (\w+)", text))
        self.assertIn("Damage: {damage:g}, {outcome}, in {compartment}".format(**shot), text)
        torpedo = tools.shot("fletcher_torpedo", "iowa", range_m=3000)
        self.assertIn(f"Damage: {torpedo['damage']:.0f}",
                      program("shot", "fletcher_torpedo", "iowa", "--range-m=3000"))

    def test_a_duel_has_the_results_of_the_program(self):
        results = tools.duel(["iowa", "fletcher"], "yamato", matches=2)
        expected = json.loads(program("duel", "iowa,fletcher", "yamato", "--matches=2", "--json"))
        self.assertEqual(results, expected["results"])
        self.assertEqual(len(pandas.DataFrame(results)), 2)

    def test_the_library_exports_only_what_the_header_declares(self):
        header = (ROOT / "include/broadside/broadside.h").read_text()
        table = subprocess.check_output(["nm", "-D", "--defined-only", "--format=just-symbols",
                                         os.environ["BROADSIDE_LIBRARY"]], text=True)
        self.assertEqual(set(table.split()), set(re.findall(r"(broadside_\w+)\(", header)))

    def test_the_manual_runs(self):
        page = (ROOT / "docs/notebooks.md").read_text()
        names = {}
        exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
        self.assertEqual(list(names["hits"].plate),
                         [hit.plate for hit in only("plate_hit", names["step"].events)])
        self.assertIn("point_m.x", names["hits"])


if __name__ == "__main__":
    unittest.main()
