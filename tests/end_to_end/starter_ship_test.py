"""A mesh becomes a ship that fights, with nothing typed."""

import json
import struct
import subprocess
import unittest

from program_fixture import PROGRAM, ProgramTest


class StarterShip(ProgramTest):
    def call(self, *arguments):
        done = subprocess.run(
            [PROGRAM, *arguments], cwd=self.directory, text=True, capture_output=True
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def start(self, ship, *options):
        """Exports a ship, and returns the starter file for that mesh."""
        self.call("export", ship, f"{ship}.glb", *options)
        self.call("check", f"{ship}.glb", "--write-ship", f"{ship}.toml")
        return (self.directory / f"{ship}.toml").read_text()

    def rig_in(self, glb):
        data = (self.directory / glb).read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        return [
            (node["name"], node["extras"], [round(x, 3) for x in node.get("translation", [0] * 3)])
            for node in json.loads(data[20:][:size])["nodes"]
            if "extras" in node
        ]

    def test_an_export_loads_again_with_its_rig(self):
        for ship in "fletcher", "baltimore":
            text = self.start(ship, "--compartments")
            for needless in "[plates]", "[turrets", "[compartments", "exclude":
                self.assertNotIn(needless, text)
            self.call("export", f"{ship}.toml", "again.glb", "--compartments")
            self.assertGreater(len(self.rig_in("again.glb")), 30)
            self.assertCountEqual(self.rig_in("again.glb"), self.rig_in(f"{ship}.glb"))

    def test_it_fights_even_if_the_mesh_has_no_compartments(self):
        self.assertIn("baltimore_ap", self.start("baltimore"))
        teams = "baltimore.toml", "baltimore.toml"
        duel = json.loads(self.call("duel", *teams, "--map", "open_sea", "--matches=1", "--json"))
        self.assertEqual(duel["endings"]["sunk"], 1)
        self.assertGreater(duel["damage_shares"]["shell"], 0.5)

    def test_a_placeholder_never_overrides_the_mesh(self):
        face = "usemtl Steel\nv 0 0 {0}\nv 9 0 {0}\nv 0 9 {0}\nf -3 -2 -1\n"
        names = "deck_51mm", "screen", "belt_307-41mm"
        self.write("a.obj", "".join(f"o {name}\n{face.format(len(name))}" for name in names))
        report = json.loads(self.call("check", "a.obj", "--write-ship", "a.toml", "--json"))
        plates = report["targets"][0]["plates"]
        self.assertEqual({plate["thickness_mm"] for plate in plates}, {51, 19})


if __name__ == "__main__":
    unittest.main()
