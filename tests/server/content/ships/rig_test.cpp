#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "server/content/library.hpp"
#include "server/content/ships/ship_file.hpp"
#include "tests/armor_meshes/import/fbx_fixtures.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"
#include "tests/support/shapes.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr std::string_view main_battery =
    "batteries.main = { shells = ['ap.toml'], reload_s = 5, range_max_m = 9000 }\n";

constexpr std::string_view hull_node = R"({"name": "Hull", "mesh": 0, "scale": [5, 4, 40]})";

// An aft turret, turned about, whose muzzles are below its barrels.
constexpr std::string_view aft_turret = R"(
  {"name": "House", "mesh": 0, "translation": [0, 5, -20], "rotation": [0, 1, 0, 0],
   "children": [2, 5], "extras": {"turret": "Y", "arc_deg": [30, 330], "traverse_dps": 7}},
  {"name": "Barrels", "mesh": 0, "translation": [0, 0, 3], "children": [3, 4]},
  {"name": "MUZZLE.001", "translation": [1, 0, 2]},
  {"name": "tip", "translation": [-1, 0, 2], "extras": {"muzzle": true}},
  {"name": "room", "mesh": 0, "extras": {"compartment": "Turret", "module_hit_points": 50}})";

std::string obj_of(std::string_view name, const Triangles& triangles) {
  std::string text = fmt::format("o {}\n", name);
  for (const Triangle& triangle : triangles) {
    for (const auto [x, y, z] : triangle.corners_m) text += fmt::format("v {} {} {}\n", x, y, z);
    text += "f -3 -2 -1\n";
  }
  return text;
}

class Rig : public testing::Test {
 protected:
  // The first node is a hull. Mesh 0 is a cube from -1 to 1, of the material "steel_20mm", and its
  // attribute _ARMOR has the next of `values` at each corner.
  void write_gltf(std::string_view nodes, const std::vector<float>& values = {1}) {
    std::vector<float> numbers;
    for (const Triangle& triangle : box({}, {1, 1, 1})) {
      for (const auto [x, y, z] : triangle.corners_m) {
        for (const double part : {x, y, z}) numbers.push_back(static_cast<float>(part));
      }
    }
    for (std::size_t corner = 0; corner < 36; ++corner)
      numbers.push_back(values[corner * values.size() / 36]);
    dir.write("cube.bin", bytes_of(numbers));
    write("ship.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{}{}{}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "_ARMOR": 1}}, "material": 0}}]}}],
      "materials": [{{"name": "{}"}}],
      "accessors": [
        {{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}},
        {{"bufferView": 0, "byteOffset": 432, "componentType": 5126, "count": 36, "type": "SCALAR"}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 576}}],
      "buffers": [{{"uri": "cube.bin", "byteLength": 576}}]}})",
                                   hull_node, nodes.empty() ? "" : ",", nodes, material));
  }

  void write(const std::string& name, std::string_view bytes) {
    mesh = name;
    dir.write(name, bytes);
  }

  ShipClass load(std::string_view toml, std::string_view more = "") {
    dir.write("ap.toml", ap_shell);
    Library library({});
    Inspection inspection{.is_for_report = false};
    ShipClass ship =
        read_ship_file(dir.write("ship.toml", fmt::format("mesh = '{}'\n{}{}", mesh, toml, more)),
                       {}, library, &inspection);
    warnings = inspection.warnings;
    return ship;
  }

  std::string refusal(std::string_view toml, std::string_view more = "") {
    return refusal_of([&] { load(toml, more); });
  }

  static std::vector<double> thicknesses_mm(const ShipClass& ship) {
    std::vector<double> all_mm;
    all_mm.reserve(ship.plates.size());
    for (const Plate& plate : ship.plates) all_mm.push_back(plate.thickness_mm);
    return all_mm;
  }

  ScratchDir dir;
  std::string mesh;
  std::string material = "steel_20mm";
  std::vector<std::string> warnings;
};

TEST_F(Rig, ATurretComesFromItsObjectAndItsDescendants) {
  write_gltf(aft_turret);
  const ShipClass ship = load(main_battery, "scale = 2\noffset_m = [0, 1, 0]");
  EXPECT_THAT(warnings, IsEmpty());
  ASSERT_EQ(ship.turrets.size(), 1);
  const Turret& turret = ship.turrets[0];
  EXPECT_EQ(turret.name, "Y");
  EXPECT_EQ(turret.pivot_m, (Vec3{0, 11, -40}));
  EXPECT_THAT(turret.muzzles_m, ElementsAre(Vec3{-2, 11, -50}, Vec3{2, 11, -50}));
  EXPECT_THAT(turret.arc.value().to_rad, DoubleNear(radians(150), 1e-12));
  EXPECT_EQ(turret.traverse_dps, 7);
  EXPECT_EQ(turret.armor.size(), 24);
  EXPECT_EQ(ship.armor.size(), 12);
  EXPECT_EQ(turret.module, 0);
  EXPECT_EQ(ship.compartments.at(0).turret, 0);
  EXPECT_EQ(ship.compartments[0].module_hit_points, 50);
  EXPECT_THAT(ship.compartments[0].volume_m3, DoubleNear(64, 1e-3));
}

TEST_F(Rig, InstancesThatShareTheirNamesAreSeparateTurrets) {
  write_gltf(R"({"name": "T", "mesh": 0, "translation": [0, 5, 10], "children": [2]},
                {"name": "Muzzle", "translation": [0, 0, 3]},
                {"name": "T", "mesh": 0, "translation": [0, 5, 20], "children": [4]},
                {"name": "Muzzle", "translation": [0, 0, 3]}, {"name": "muzzle_lost"})");
  const ShipClass ship = load(main_battery);
  ASSERT_EQ(ship.turrets.size(), 2);
  EXPECT_EQ(ship.turrets[1].name, "T_2");
  for (const Turret& turret : ship.turrets)
    EXPECT_EQ(turret.armor.bounds().center_m(), turret.pivot_m);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"muzzle_lost\" belongs to no turret")));
  EXPECT_THAT(refusal(main_battery, "exclude = ['T']"), HasSubstr("has no guns"));
}

TEST_F(Rig, TheShipFileOverridesSingleKeys) {
  write_gltf(aft_turret);
  const ShipClass ship =
      load(main_battery, "turrets.Y.traverse_dps = 3\ncompartments.room.kind = 'magazine'");
  EXPECT_EQ(ship.turrets.at(0).traverse_dps, 3);
  EXPECT_TRUE(ship.turrets[0].arc);
  EXPECT_EQ(ship.compartments.at(0).kind, CompartmentKind::magazine);
  EXPECT_THAT(refusal(main_battery, "turrets.y.traverse_dps = 3"), HasSubstr("\"Y\""));
  EXPECT_THAT(refusal(main_battery, "compartments.rom.hit_points = 3"), HasSubstr("\"room\""));
}

TEST_F(Rig, AFileThatPlacesItsTurretsTakesNoneFromTheMesh) {
  write_gltf(aft_turret);
  const ShipClass ship = load(main_battery,
                              "turrets.aft = { battery = 'main', pivot_m = [0, 5, -20], muzzles_m "
                              "= [[0, 5, -25]], objects = ['House'] }\n"
                              "compartments.store = { kind = 'hull', object = 'room' }");
  EXPECT_THAT(warnings, IsEmpty());
  ASSERT_EQ(ship.turrets.size(), 1);
  EXPECT_EQ(ship.turrets[0].armor.size(), 12);
  ASSERT_EQ(ship.compartments.size(), 1);
  EXPECT_FALSE(ship.compartments[0].turret);

  EXPECT_EQ(load("").armor.size(), 36);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("there is no battery \"main\"")));
}

TEST_F(Rig, ABadPropertyIsNamedWithItsObject) {
  write_gltf(with(aft_turret, "[30, 330]", "[-150, 150]"));
  EXPECT_THAT(refusal(main_battery), HasSubstr("arc_deg of object \"House\" leaves out"));
  write_gltf(with(aft_turret, "[30, 330]", "\"wide\""));
  EXPECT_THAT(refusal(main_battery), HasSubstr("give two numbers"));
  write_gltf(with(aft_turret, "[2, 5]", "[5]"));
  EXPECT_THAT(refusal(main_battery), HasSubstr("turret \"Y\" has no muzzle"));
  write_gltf(with(aft_turret, "\"Turret\"", "\"magasine\""));
  load(main_battery);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("did you mean \"magazine\"")));
}

TEST_F(Rig, AnFbxFileCarriesATurret) {
  FbxScene scene;
  scene.add_model(10, "House", 0,
                  {fbx_property("Lcl Translation", {0.0, 2.0, 5.0}), fbx_property("turret", {1}),
                   fbx_property("elevation_deg", {"[-3.0, 30.0]"})});
  scene.add_model(11, "Muzzle", 10, {fbx_property("Lcl Translation", {4.0, 0.0, 0.0})});
  scene.link(2, 10);
  scene.link(3, 10);
  for (const std::string& bytes : {scene.text(), scene.binary()}) {
    write("ship.fbx", bytes);
    const Turret turret = load(main_battery, "plates.belt = 9").turrets.at(0);
    EXPECT_EQ(turret.name, "House");
    EXPECT_EQ(turret.pivot_m, (Vec3{0, 2, 5}));
    EXPECT_THAT(turret.muzzles_m, ElementsAre(Vec3{4, 2, 5}));
    EXPECT_EQ(turret.elevation_max_deg, 30);
    EXPECT_EQ(turret.armor.size(), 2);
  }
}

TEST_F(Rig, AnObjFileCarriesCompartmentsByName) {
  write("ship.obj", obj_of("hull", box({}, {5, 5, 20})) +
                        obj_of("Compartment_turret_1_magazine", box({}, {1, 2, 3})) +
                        obj_of("compartment_bow", box({}, {1, 1, 1})));
  const ShipClass ship = load("plates.'*' = 10");
  EXPECT_EQ(ship.armor.size(), 12);
  ASSERT_EQ(ship.compartments.size(), 2);
  EXPECT_EQ(ship.compartments[0].name, "turret_1_magazine");
  EXPECT_EQ(ship.compartments[0].kind, CompartmentKind::magazine);
  EXPECT_EQ(ship.compartments[1].kind, CompartmentKind::hull);
  EXPECT_THAT(load("plates.hull = 10\nexclude = ['*ompartment_*']").compartments, IsEmpty());
  EXPECT_EQ(load("plates = { hull = 10, compartment_bow = 5 }").armor.size(), 24);
}

TEST_F(Rig, AnObjectIsArmorAndCompartmentWithSmallHolesClosed) {
  Triangles open = box({}, {1, 1, 20});
  const auto on_end = [](const Triangle& face) {
    return std::ranges::all_of(face.corners_m,
                               [](Vec3 corner) { return std::abs(corner.z) == 20; }) &&
           face.corners_m[0].z == face.corners_m[1].z && face.corners_m[0].z == face.corners_m[2].z;
  };
  ASSERT_EQ(std::erase_if(open, on_end), 4);
  const std::string toml =
      "plates.Hull = 10\ncompartments.all = { kind = 'hull', object = 'Hull', is_armor = true }";
  write("ship.obj", obj_of("Hull", open));
  const ShipClass ship = load(toml);
  EXPECT_EQ(ship.armor.size(), 8);
  EXPECT_THAT(ship.compartments.at(0).volume_m3, DoubleNear(160, 1e-3));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("2 holes of 8 m²")));

  open.resize(4);
  write("ship.obj", obj_of("Hull", open));
  EXPECT_THAT(refusal(toml), HasSubstr("is not closed"));
}

TEST_F(Rig, ThicknessComesFromAnAttribute) {
  material = "steel";
  write_gltf("", {50.8F, 0, 300});
  EXPECT_THAT(refusal(""), HasSubstr("thickness_attribute = \"_ARMOR\""));
  EXPECT_THAT(refusal("thickness_attribute = 'ARMOR'"), HasSubstr("did you mean \"_ARMOR\""));
  const ShipClass ship = load(
      "thickness_attribute = '_armor'\ncompartments.all = { kind = 'hull', object = 'Hull', "
      "is_armor = true }");
  EXPECT_THAT(thicknesses_mm(ship), ElementsAre(50.8, 300));
  EXPECT_EQ(ship.armor.size(), 8);
  EXPECT_THAT(warnings, IsEmpty());  // The faces of 0 mm still close the compartment.

  write_gltf("", {1, 2, 3, 4, 5});
  EXPECT_THAT(refusal("thickness_attribute = '_ARMOR'"), HasSubstr("at the corners of one face"));
  write_gltf("", {NAN});
  EXPECT_THAT(refusal("thickness_attribute = '_ARMOR'"), HasSubstr("not a number"));
}

TEST_F(Rig, AnAttributeMayHoldIds) {
  write_gltf("", {0, 7, 9});
  const std::string ids = "thickness_attribute = '_ARMOR'\n[thickness_ids]\n0 = 25\n7 = 0\n";
  const ShipClass ship = load(ids, "9 = { thickness_mm = 300, armor = 'face_hardened' }");
  EXPECT_THAT(thicknesses_mm(ship), ElementsAre(25, 300));
  EXPECT_EQ(ship.plates[1].armor, ArmorKind::face_hardened);
  EXPECT_THAT(refusal(ids), HasSubstr("the id 9, which thickness_ids lacks"));
  EXPECT_THAT(refusal("thickness_ids.1 = 2"), HasSubstr("set thickness_attribute"));
}

TEST_F(Rig, FacesAreLeftOutByMaterialOrByHavingNoThickness) {
  write("ship.obj", std::string(wall_obj) + with(wall_obj, "belt", "paint"));
  EXPECT_EQ(load("exclude = ['material:pa*']\nplates.belt = 9").armor.size(), 2);
  EXPECT_EQ(load("plates = { belt = 9, paint = 0 }").armor.size(), 2);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(load("exclude = ['paint']\nplates.'*' = 9").armor.size(), 4);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("write \"material:paint\"")));
  EXPECT_THAT(refusal("plates.'*' = 0"), HasSubstr("0 mm thick"));
}

TEST_F(Rig, PlainLoadingWarnsOfEntriesThatAreLikelyMistakes) {
  material = "Steel";
  write_gltf(R"({"name": "deck", "mesh": 0, "extras": {"thickness_mm": 51}},
                {"name": "wall", "mesh": 0, "extras": {"thickness_mm": 127}})");
  load("plates = { Steel = 19, blet = 5 }");
  EXPECT_THAT(warnings,
              UnorderedElementsAre(HasSubstr("from 51 to 127 mm, with 19 mm"),
                                   HasSubstr("\"blet\" under [plates] matches no armor")));
  EXPECT_THAT(thicknesses_mm(load("plates = { '*' = 19, deck = 60 }")), ElementsAre(19, 60, 127));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Rig, AFigureInTheWrongUnitIsRefusedWithItsCure) {
  write_gltf(aft_turret);
  EXPECT_THAT(refusal("handling.speed_max_mps = 325"),
              AllOf(HasSubstr("ship.toml:2"), HasSubstr("16.7 for 32.5 knots")));
  EXPECT_THAT(refusal(with(main_battery, "9000", "15")), HasSubstr("kilometers, write 15000"));
  EXPECT_THAT(refusal(with(main_battery, "= 5", "= 7500")), HasSubstr("milliseconds, write 7.5"));
  EXPECT_THAT(refusal("detection_m = 11.5"), HasSubstr("kilometers, write 11500"));
  EXPECT_THAT(refusal("displacement_t = 9e6"), HasSubstr("kilograms, write 9000"));
  EXPECT_THAT(refusal("plates.steel_20mm = 0.307"), HasSubstr("millimeters, as in 307"));
  EXPECT_EQ(load(with(main_battery, "9000", "15"), "scale = 0.02").batteries.at(0).range_max_m, 15);
}

}  // namespace
}  // namespace broadside::test
