"""A cruiser that is made through the add-on is the same ship as one whose rig is typed by hand."""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from blender_fixture import HERE, TIMEOUT_S, main, run_blender
from broadside import Battle, Content, v1
from program_fixture import PROGRAM

# All that the artist types. Each line replaces the starter's line of the same key.
TYPED = """\
hit_points = 32000
speed_max_mps = 16.7
shells = ["baltimore_ap"]
reload_s = 7
range_max_m = 15000
"""


def in_mm(*coordinates_m):
    return tuple(round(1000 * each) for each in coordinates_m)


def point_in_mm(point):
    return in_mm(point.x, point.y, point.z)


class Cruiser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        directory = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.content = directory / "content"
        (cls.content / "ships").mkdir(parents=True)
        shutil.copy(HERE / "by_hand.toml", cls.content / "ships")
        run_blender("cruiser", directory)
        cls.reports = json.loads((directory / "reports.json").read_text())
        ship_file = cls.content / "ships/cruiser.toml"
        text = ship_file.read_text()
        for line in TYPED.splitlines():
            text, count = re.subn(rf"(?m)^{line.split()[0]} = .*", line, text)
            assert count == 1, f"{line}\n{text}"
        ship_file.write_text(text)
        cls.battle = Battle(Content(cls.content))
        cls.classes = {ship.name: ship for ship in cls.battle.describe().content.ship_classes}

    def assert_same(self, describe, count):
        self.assertEqual(describe("cruiser"), describe("by_hand"))
        self.assertEqual(len(describe("cruiser")), count)

    def triangles(self, name):
        turrets = ["hull", *(turret.name for turret in self.classes[name].turrets)]
        armor = self.battle.ask(v1.ArmorQuery(ship_class=name)).armor
        self.assertEqual(len(armor.triangle_plates), armor.mesh.triangles_in_all)
        corners = list(zip(*[iter(in_mm(*armor.mesh.corners_m))] * 3))
        plates = [(each.name, each.thickness_mm, each.quality, each.armor) for each in armor.plates]
        return Counter(
            (plates[plate], turrets[turret], *sorted(corners[3 * i:3 * i + 3]))
            for i, (plate, turret) in enumerate(zip(armor.triangle_plates, armor.triangle_turrets))
        )

    def test_every_triangle_has_the_same_place_plate_and_turret(self):
        triangles = self.triangles("cruiser")
        self.assertEqual(triangles, self.triangles("by_hand"))
        self.assertEqual(
            {plate[1] for plate, *_ in triangles}, {10, 13, 16, 50, 51, 76, 95, 127, 152, 165}
        )
        self.assertEqual({turret for _, turret, *_ in triangles}, {"hull", "A", "B", "Y"})

    def test_turrets_have_the_same_pivots_muzzles_and_arcs(self):
        self.assert_same(lambda name: {
            turret.name: (
                point_in_mm(turret.ship_pivot_m), sorted(map(point_in_mm, turret.ship_muzzles_m)),
                round(turret.rest_deg, 3) % 360, round(turret.arc_from_deg, 3) % 360,
                round(turret.arc_to_deg - turret.arc_from_deg, 3),
            ) for turret in self.classes[name].turrets
        }, 3)

    def test_compartments_have_the_same_kinds_and_places(self):
        self.assert_same(lambda name: sorted(
            (each.kind, point_in_mm(each.ship_center_m)) for each in self.classes[name].compartments
        ), 9)

    def test_it_fights_a_duel(self):
        run = subprocess.run(
            [PROGRAM, "duel", "cruiser", "baltimore", "--content-dir", self.content, "--matches",
             "1", "--json"], capture_output=True, text=True, timeout=TIMEOUT_S,
        )
        self.assertEqual(run.returncode, 0, run.stderr)
        for figures in json.loads(run.stdout)["classes"].values():
            self.assertGreater(figures["mean_shells_fired"], 8)
            self.assertGreater(figures["mean_damage"], 1000)

    def test_the_good_one_draws_no_error_and_few_warnings(self):
        severities = [problem["severity"] for problem in self.reports["good"]]
        self.assertNotIn("error", severities)
        self.assertLessEqual(len(severities), 3, self.reports["good"])

    def selected_after(self, mistake):
        known = [problem["message"] for problem in self.reports["good"]]
        new = [problem for problem in self.reports[mistake] if problem["message"] not in known]
        return [list(problem["selection"]) for problem in new]

    def test_a_compartment_that_lost_its_top_is_selected(self):
        self.assertIn(["Engine"], self.selected_after("open compartment"))

    def test_a_belt_that_lost_its_mirror_is_selected(self):
        self.assertIn(["Belt"], self.selected_after("half a belt"))

    def test_barrels_that_turn_with_nothing_are_selected(self):
        selections = self.selected_after("barrels left behind")
        self.assertTrue(any("Barrels B" in names for names in selections), selections)


if __name__ == "__main__":
    main()
