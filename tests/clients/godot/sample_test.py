"""The sample game under Xvfb, and the code of the README."""

import re
import textwrap

from godot_fixture import ROOT, GodotTest, main

XVFB = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 640x360x24"]
DISPLAY = ["--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--resolution", "320x180"]
# The enemy is on the screen, and within the arcs of both guns and tubes.
MAP = """size_m = [30000, 30000]
spawn = [{ team = 1, position_m = [0, 0, 0] }, { team = 2, position_m = [700, 0, 1100] }]
island = [{ mesh = "island.obj" }]"""
ISLAND = """v -3000 -5 5000\nv -2000 -5 5000\nv -2500 -5 6000\nv -2500 200 5400
f 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n"""


class Sample(GodotTest):
    def setUp(self):
        super().setUp()
        self.write("content/maps/pond.toml", MAP)
        self.write("content/maps/island.obj", ISLAND)
        self.configure("match.seats = 2\nmatch.ships = ['yamato']")
        self.url = f"ws://127.0.0.1:{self.serve().web_port}/ws"

    def test_keys_and_the_mouse_steer_hit_and_launch_torpedoes(self):
        self.run_script("sample", "play", f"--url={self.url}", wrapper=XVFB, display=DISPLAY)

    def test_the_code_of_the_readme_sails_and_hits(self):
        readme = (ROOT / "clients/godot/README.md").read_text()
        game, lead = re.findall(r"^```gdscript\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)
        game += "func lead(own: BroadsideShip, enemy: BroadsideShip) -> void:\n"
        game += textwrap.indent(lead, "\t")
        (self.project / "readme.gd").write_text(game.replace("ws://127.0.0.1:7401/ws", self.url))
        self.assertIn("was hit on", self.run_script("sample", "follow_readme"))


if __name__ == "__main__":
    main("xvfb-run")
