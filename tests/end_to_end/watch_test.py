"""`serve --watch`, and the warnings about content that reach its log."""

import unittest

from program_fixture import ProgramTest, until

WALL = "v 0 0 0\nv 0 9 0\nv 0 9 {length}\nv 0 0 {length}\nusemtl belt_100mm\nf 1 2 3 4\n"


class Watch(ProgramTest):
    def setUp(self):
        super().setUp()
        self.mesh = self.write("art/wall.obj", WALL.format(length=20))
        self.write("content/ships/wall.toml", "mesh = '../../art/wall.obj'")
        self.server = self.serve("--watch")

    def await_length(self, length_m):
        client = self.connect(self.server)
        until("the new mesh", lambda: max(client.armor("wall").mesh.corners_m) == length_m)

    def test_a_mesh_outside_the_content_is_followed_through_a_bad_save(self):
        self.mesh.write_text(WALL.format(length=30))
        self.await_length(30)
        self.mesh.unlink()
        self.server.await_log("nothing was reloaded")
        self.assertEqual(self.server.metric("broadside_reload_failed"), 1)
        self.await_length(30)
        self.mesh.write_text(WALL.format(length=40))
        self.await_length(40)
        self.server.await_zero("broadside_reload_failed")

    def test_a_new_folder_and_its_files_are_found_and_warned_of(self):
        self.write("content/shells/notes.csv", "to do\n")
        self.server.await_log("notes.csv: is left out")
        self.write("content/shells/guns.csv", "name;kind;caliber_mm;mass_kg;muzzle_speed_mps;"
                   "damage;penetration_mm\nsmall;he;100;15,5;800;900;17\n")
        self.server.await_log("16 shells")


if __name__ == "__main__":
    unittest.main()
