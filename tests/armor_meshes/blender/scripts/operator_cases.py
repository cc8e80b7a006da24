"""Each button of the add-on, in small scenes."""

import json
import math
import subprocess
import sys
import unittest
from pathlib import Path

import bpy
from mathutils import Vector

import artist
from artist import box, cylinder, export_and_check, panel, press, select, select_faces, selection

TOP = 5  # The index of a box's top face.


def thicknesses(obj):
    select()
    materials = (obj.material_slots[face.material_index].material for face in obj.data.polygons)
    return [material and material["thickness_mm"] for material in materials]


def bearings(arc_deg):
    return arc_deg and [round(bearing, 3) % 360 for bearing in arc_deg]


def muzzles():
    select()
    return [obj for obj in bpy.data.objects if obj.get("muzzle")]


def show(objects=(), points_m=()):
    from broadside_armor.check import Problem
    panel().list_problems([Problem("warning", "a fault", list(objects), list(points_m))])
    panel().problem_index = 0
    return selection()


class Case(unittest.TestCase):
    def setUp(self):
        artist.new_scene()
        self.folder = Path(self.id()).absolute()
        self.hull = box("Hull", (-10, -60, -6), (10, 60, 6))
        select("Hull")
        press("set_plate", plate_name="Skin", thickness_mm=25, armor="homogeneous", solid=False)
        press("mark_compartment", compartment="hull", is_armor=True)

    def save(self):
        artist.save(self.folder / "ship.blend")

    def report(self):
        """The server's own report on what the button wrote."""
        self.save()
        export_and_check()
        command = ["broadside", "check", self.folder / "ship.toml", "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def assert_refused(self, button, words):
        with self.assertRaisesRegex(RuntimeError, words) as caught:
            press(button)
        self.assertNotIn("Traceback", str(caught.exception))

    def assert_near(self, point, expected):
        self.assertLess((Vector(point) - Vector(expected)).length, 1e-3, (point, expected))


class Plates(Case):
    def test_selected_faces_get_the_thickness_and_kind(self):
        select_faces("Hull", TOP)
        press("set_plate", plate_name="Deck", thickness_mm=50.8, armor="face_hardened")
        self.assertEqual(selection(), {"Hull": [TOP]})
        plates = [
            (plate["name"], plate["thickness_mm"], plate["armor"], round(plate["area_m2"]))
            for plate in self.report()["plates"]
        ]
        self.assertEqual(plates, [
            ("Deck 50.8mm", 50.8, "face_hardened", 2400), ("Skin 25mm", 25, "homogeneous", 5760),
        ])

    def test_other_faces_of_a_bare_object_stay_bare(self):
        house = box("House", (0, 0, 0), (1, 1, 1))
        select_faces("House", TOP)
        press("set_plate")
        self.assertEqual(thicknesses(house), [None] * 5 + [25])
        self.assertEqual(len(bpy.data.materials), 1)

    def test_another_kind_of_the_same_name_leaves_the_first_alone(self):
        select_faces("Hull", TOP)
        press("set_plate", armor="face_hardened")
        areas = {plate["armor"]: round(plate["area_m2"]) for plate in self.report()["plates"]}
        self.assertEqual(areas, {"face_hardened": 2400, "homogeneous": 5760})

    def test_an_objects_own_thickness_stays_on_its_other_faces(self):
        twin = artist.duplicate(self.hull)
        self.hull["thickness_mm"], twin["thickness_mm"] = 40, 60
        select_faces("Hull", TOP)
        press("set_plate", thickness_mm=100)
        self.assertEqual(thicknesses(self.hull), [40] * 5 + [100])
        self.assertNotIn("thickness_mm", self.hull)
        self.assertEqual((twin["thickness_mm"], thicknesses(twin)), (60, [25] * 6))

    def test_colors_are_those_of_the_servers_export(self):
        from broadside_armor.export import split_glb
        for face, thickness_mm in enumerate((5, 19, 75, 120, 307, 650)):
            select_faces("Hull", face)
            press("set_plate", thickness_mm=thickness_mm)
        self.report()
        file = self.folder / "drawn.glb"
        subprocess.run(["broadside", "export", self.folder / "ship.toml", file], check=True)
        materials = split_glb(file.read_bytes())[0]["materials"]
        self.assertEqual(len(materials), 6)
        for material in materials:
            color = material["pbrMetallicRoughness"]["baseColorFactor"]
            self.assert_near(bpy.data.materials[material["name"]].diffuse_color, color)

    def test_no_selection_is_refused(self):
        select_faces("Hull")
        self.assert_refused("set_plate", "No faces are selected")


class Turrets(Case):
    def setUp(self):
        super().setUp()
        self.house = box("House", (-3, -3, 0), (3, 3, 3), location=(0, -30, 6))
        self.house.scale = (1.5, 1, 1)
        # It is 8 m long, and raised by 30°.
        self.barrel = cylinder("Barrel", 0.2, 8, (1, -36, 9), (math.radians(60), 0, 0))
        self.end = Vector((1, -36 - 4 * math.cos(math.radians(30)), 11))
        select("Barrel", "House")
        press("set_plate")
        press("mark_turret", battery="main", arc="FORE")

    def test_a_muzzle_goes_to_the_end_of_a_raised_barrel_once(self):
        cylinder("Jacket", 0.3, 4, (1, -36, 9), (math.radians(60), 0, 0))
        select("Jacket", "House")
        press("mark_turret")
        for _ in range(2):
            select("Barrel", "Jacket", "House")
            press("add_muzzles")
        [muzzle] = muzzles()
        self.assertEqual(muzzle.parent, self.house)
        self.assert_near(muzzle.matrix_world.translation, self.end)

    def test_a_muzzle_goes_to_each_selected_ring(self):
        caps = [face.index for face in self.barrel.data.polygons if len(face.vertices) > 4]
        select_faces("Barrel", *caps)
        press("add_muzzles")
        outer, inner = sorted((obj.matrix_world.translation for obj in muzzles()), key=min)
        self.assert_near(outer, self.end)
        self.assert_near(inner, 2 * Vector((1, -36, 9)) - self.end)

    def test_a_duplicate_is_another_turret_with_an_arc_of_its_own(self):
        select("Barrel")
        press("add_muzzles")
        select("Barrel", "Muzzle", "House")
        bpy.ops.object.duplicate()
        bpy.context.object.location.y = 30
        bpy.context.object.rotation_euler.z = math.pi
        for arc, arc_deg in ("AFT", [30, 330]), ("FREE", None):
            select("House.001")
            press("mark_turret", arc=arc)
            found = {
                each["name"]: (each["guns"], bearings(each["arc_deg"]), each["triangles"])
                for each in self.report()["turrets"]
            }
            self.assertEqual(found, {"House": (1, [210, 150], 72), "House.001": (1, arc_deg, 72)})

    def test_a_wing_turret_may_rest_ahead_or_astern(self):
        self.barrel.location.x = 0
        select("Barrel")
        press("add_muzzles")
        for arc, abeam_deg in ("PORT", 90), ("STARBOARD", 270):
            for yaw in 0, math.pi:
                self.house.rotation_euler.z = yaw
                select("House")
                press("mark_turret", arc=arc)
                [turret] = self.report()["turrets"]
                self.assertAlmostEqual(sum(turret["arc_deg"]) / 2 % 360, abeam_deg)

    def test_a_battery_that_the_ship_file_lacks_is_reported(self):
        press("clear_marks")
        self.report()
        press("mark_turret")
        select("Barrel")
        press("add_muzzles")
        messages = [problem.message for problem in export_and_check()]
        self.assertIn('there is no battery "main"', "".join(messages))

    def test_a_turret_with_no_muzzles_is_selected(self):
        select()
        self.save()
        self.assertRegex(export_and_check()[0].message, r"^ship\.toml:.*no muzzle")
        self.assertEqual(list(selection()), ["House"])

    def test_a_hidden_muzzle_is_reported(self):
        select("Barrel")
        press("add_muzzles")
        muzzles()[0].hide_set(True)
        self.save()
        self.assertIn('muzzle "Muzzle" is hidden', export_and_check()[-1].message)

    def test_marks_can_be_cleared(self):
        select("House", "Hull")
        press("clear_marks")
        self.assertEqual([*self.house.keys(), *self.hull.keys()], [])

    def test_mistakes_are_refused(self):
        select("Hull")
        self.assert_refused("add_muzzles", '"Hull" is no part of a turret')
        select("House")
        self.assert_refused("add_muzzles", "No barrel is selected")
        select("House", "Barrel")
        self.assert_refused("mark_turret", '"House" cannot turn with "Barrel"')
        select()
        self.assert_refused("mark_turret", "No object is active")
        self.assert_refused("mark_compartment", "No mesh object is selected")


class Export(Case):
    def test_a_sound_ship_has_no_problems(self):
        self.save()
        self.assertEqual(export_and_check(), [])
        self.assertEqual(panel().summary, "ship.toml: no problems")

    def test_the_unit_scale_is_honored(self):
        bpy.context.scene.unit_settings.scale_length = 0.3048
        self.hull.location = (0, -10, 1)
        bounds = self.report()["bounds_m"]
        self.assert_near(bounds["min"], 0.3048 * Vector((-10, -5, -50)))
        self.assert_near(bounds["max"], 0.3048 * Vector((10, 7, 70)))

    def test_shape_keys_count_as_they_are_shown(self):
        self.hull.shape_key_add()
        longer = self.hull.shape_key_add()
        for point in longer.data:
            point.co.y *= 2
        longer.value = 0.5
        self.assert_near(self.report()["bounds_m"]["max"], (10, 6, 90))
        self.assertEqual(len(self.hull.modifiers), 0)

    def test_hidden_collections_and_other_scenes_are_left_out(self):
        drafts = bpy.data.collections.new("Drafts")
        bpy.context.scene.collection.children.link(drafts)
        bpy.context.view_layer.layer_collection.children["Drafts"].exclude = True
        for collection in drafts, bpy.data.scenes.new("Another").collection:
            box("Draft", (0, 0, 0), (1, 1, 1), collection=collection)["thickness_mm"] = 10
        self.assertEqual(self.report()["triangles"], 12)

    def test_an_edited_ship_file_is_kept_and_checked(self):
        self.report()
        text = 'mesh = "ship_armor.glb"\nhit_pionts = 1\n'
        (self.folder / "ship.toml").write_text(text)
        [problem] = export_and_check()
        self.assertEqual(problem.severity, "error")
        self.assertIn('did you mean "hit_points"', problem.message)
        self.assertEqual((self.folder / "ship.toml").read_text(), text)

    def test_a_ship_file_of_another_mesh_is_reported(self):
        self.save()
        (self.folder / "ship.toml").write_text("mesh = 'old.glb'")
        self.assertIn('write mesh = "ship_armor.glb"', export_and_check()[0].message)

    def test_a_relative_ship_file_may_have_any_name(self):
        self.save()
        bpy.context.scene.broadside.ship_file = "//new folder/-Émile $(Bertin).toml"
        for _ in range(2):
            self.assertEqual(export_and_check(), [])
        written = sorted(file.name for file in (self.folder / "new folder").iterdir())
        self.assertEqual(written, ["-Émile $(Bertin).toml", "-Émile $(Bertin)_armor.glb"])

    def test_another_programs_mesh_is_never_replaced(self):
        self.save()
        file = self.folder / "ship_armor.glb"
        bpy.ops.export_scene.gltf(filepath=str(file))
        before = file.read_bytes()
        self.assert_refused("export_and_check", "was not written by this add-on")
        self.assertEqual(file.read_bytes(), before)

    def test_mistakes_are_refused(self):
        self.assert_refused("export_and_check", "save that first")
        self.save()
        preferences = bpy.context.preferences.addons["broadside_armor"].preferences
        self.addCleanup(setattr, preferences, "program", "")
        preferences.program = str(self.folder / "absent")
        self.assert_refused("export_and_check", "absent\" was not found")
        preferences.program = "/bin/false"
        self.assert_refused("export_and_check", "gave no report")
        bpy.context.scene.broadside.ship_file = "//ship.blend"
        self.assert_refused("export_and_check", r"end its name in \.toml")


class Selection(Case):
    def test_an_object_with_no_thickness_is_selected_and_gets_no_placeholder(self):
        box("Funnel", (-2, -2, 6.5), (2, 2, 14))
        self.save()
        self.assertEqual(export_and_check()[0].severity, "error")
        self.assertEqual(list(selection()), ["Funnel"])
        self.assertFalse((self.folder / "ship.toml").exists())

    def test_a_crack_selects_a_face_beside_it(self):
        bpy.context.scene.unit_settings.scale_length = 0.5
        spans = (-40, -20), (-20, 10), (10.5, 30), (30, 40)
        corners = [(8, y, z) for a, b in spans for y, z in ((a, -3), (b, -3), (b, 3), (a, 3))]
        artist.sheet("Belt", corners, [range(i, i + 4) for i in range(0, 16, 4)])
        select("Belt")
        press("set_plate", thickness_mm=200)
        self.save()
        messages = [problem.message for problem in export_and_check()]
        [panel().problem_index] = [i for i, message in enumerate(messages) if "crack" in message]
        self.assertIn(selection(), [{"Belt": faces} for faces in ([1], [2], [1, 2])])
        self.assertAlmostEqual(bpy.context.scene.cursor.location.y, 10.25, delta=0.26)

    def test_a_point_on_a_modifiers_copy_selects_the_original_face(self):
        tub = box("Tub", (4, -20, 7), (6, -18, 9))
        tub.modifiers.new("Mirror", "MIRROR")
        tub.modifiers.new("Array", "ARRAY").relative_offset_displace = (0, 5, 0)
        attributes = {each.name for each in tub.data.attributes if each.name[0] != "."}
        self.assertEqual(show(points_m=[[-5, 9.1, 9]]), {"Tub": [TOP]})
        self.assertEqual(show(points_m=[[-6, 8, 9], [10, 0, 0]]), {"Tub": [1], "Hull": [1]})
        self.assertEqual(show(["Hull"], [[-5, 9.1, 9]]), {"Hull": [TOP]})
        select()
        self.assertEqual({a.name for a in tub.data.attributes if a.name[0] != "."}, attributes)

    def test_an_instanced_object_selects_its_instances(self):
        tubs = bpy.data.collections.new("Tubs")
        box("Tub", (-1, -1, 0), (1, 1, 1), collection=tubs)
        for name, x in ("Port", 5), ("Starboard", -5):
            instance = artist.add(name, location=(x, 0, 7))
            instance.instance_type, instance.instance_collection = "COLLECTION", tubs
        select()
        self.assertEqual(show(["Tub"]), {"Port": None, "Starboard": None})
        self.assertEqual(show(points_m=[[-5, 8, 0]]), {"Starboard": None})

    def test_an_object_that_is_gone_selects_nothing(self):
        self.assertEqual(show(["Deleted"]), {})


class Manual(Case):
    def test_its_ship_has_no_problems_and_fights(self):
        artist.new_scene()
        cylinder("Barrel", 0.2, 8, (0, -46, 6.6), (math.pi / 2, 0, 0))
        press("set_plate", plate_name="Barrel", thickness_mm=50)
        for name, dimensions, location, thickness_mm in [
            ("Hull", (14, 120, 10), (0, 0, 0), 25), ("Citadel", (10, 60, 5), (0, 0, -1), 150),
            ("Turret", (6, 6, 3), (0, -40, 6.6), 100),
        ]:
            box(name, (-0.5,) * 3, (0.5,) * 3, location=location).scale = dimensions
            select(name)
            press("set_plate", plate_name=name, thickness_mm=thickness_mm)
            press("mark_compartment", compartment=name.lower(), is_armor=True)
        select_faces("Citadel", TOP)
        press("set_plate", plate_name="Deck", thickness_mm=50)
        select("Barrel", "Turret")
        press("mark_turret", battery="main", arc="FORE")
        select("Barrel")
        press("add_muzzles")
        self.save()
        self.assertEqual(export_and_check(), [])

        def run(line):
            return subprocess.check_output(line.split(), cwd=self.folder, text=True)

        shot = run("broadside shot baltimore_ap ship.toml --range-m 6000")
        self.assertRegex(shot, "(?s)Hull 25mm.*Citadel 150mm")
        duel = json.loads(run("broadside duel ship.toml fletcher --matches 1 --json"))
        self.assertGreater(duel["classes"]["ship"]["mean_damage"], 0)


if __name__ == "__main__":
    artist.install_add_on()
    result = unittest.main(argv=sys.argv[:1], exit=False).result
    bpy.ops.preferences.addon_disable(module="broadside_armor")
    assert result.wasSuccessful() and not hasattr(bpy.types.Scene, "broadside")
