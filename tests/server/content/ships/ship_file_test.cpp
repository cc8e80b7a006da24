#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "server/content/library.hpp"
#include "server/content/ships/plate_table.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string face_obj(std::string_view object, std::string_view material) {
  return fmt::format("o {}\nusemtl {}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n", object, material);
}

// Each face has vertices of its own, and half of the faces are wound the wrong way.
std::string box_obj(Vec3 from, Vec3 to) {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    for (const int side : {0, 1}) {
      for (const int corner : {0b00, 0b01, 0b11, 0b10}) {
        const int turned = (corner << 1 | side) << axis;
        const int bits = turned | turned >> 3;
        text += fmt::format("v {} {} {}\n", (bits & 1 ? to : from).x, (bits & 2 ? to : from).y,
                            (bits & 4 ? to : from).z);
      }
      text += "f -4 -3 -2 -1\n";
    }
  }
  return text;
}

class ShipFile : public testing::Test {
 protected:
  // `toml` starts at the file's second line.
  ShipClass load(std::string_view obj, std::string_view toml) const {
    dir.write("hull.obj", obj);
    dir.write("ap.toml", ap_shell);
    Library library({});
    library.add_ship(dir.write("ship.toml", fmt::format("mesh = 'hull.obj'\n{}", toml)).string());
    return library.catalog().ship_classes.at(0);
  }

  std::string refusal(std::string_view obj, std::string_view toml) const {
    return refusal_of([&] { load(obj, toml); });
  }

  ScratchDir dir;
};

TEST_F(ShipFile, AThicknessComesFromTheFirstRuleThatFits) {
  constexpr std::string_view plates = R"([plates]
belt = 307
"belt.002" = 200
deck_50 = 1
"deck_50.8" = { thickness_mm = 50.8 }
side = 38
hull_25mm = 32
"*" = 19)";
  struct Case {
    std::string_view object, material, plate;
    double thickness_mm;
  };
  for (const Case& given : std::vector<Case>{
           {"side", "belt", "belt", 307},
           {"side", "belt.001", "belt", 307},
           {"side", "belt.001.003", "belt", 307},
           {"side", "belt.002", "belt.002", 200},
           {"a", "deck_50.8", "deck_50.8", 50.8},
           {"a", "deck_50.8.001", "deck_50.8", 50.8},
           {"a", "deck_50.9", "deck_50.9", 19},
           {"side.004", "paint", "side", 38},
           {"side", "bow_25mm", "side", 38},
           {"a", "hull_25mm", "hull_25mm", 32},
           {"stern_16mm", "bow_25.4mm.001", "bow_25.4mm.001", 25.4},
           {"stern_2_16mm_port", "paint", "stern_2_16mm_port", 16},
           {"a", "Roof_50,8_MM", "Roof_50,8_MM", 50.8},
           {"a", "2mmunition", "2mmunition", 19},
       }) {
    const Plate plate = load(face_obj(given.object, given.material), plates).plates.at(0);
    EXPECT_EQ(plate.name, given.plate) << given.material;
    EXPECT_EQ(plate.thickness_mm, given.thickness_mm) << given.material;
  }
}

TEST_F(ShipFile, ANameThatCouldMeanTwoThicknessesIsRefusedUntilItHasAnEntry) {
  for (const std::string_view name :
       {"belt_307-41mm", "deck_38+152mm", "belt_1,250mm", "belt_307_-_41mm", "belt_307\u201341mm",
        "deck_2x25mm", "belt_307_to_41MM", "belt_307/41mm", "deck_38mm+152", "deck_50_8mm",
        "skin_.5mm", "belt_1,250.5mm", "belt_1e3mm"}) {
    EXPECT_THAT(refusal(face_obj("a", name), "plates.'*' = 1"),
                AllOf(HasSubstr("could mean more than one thickness"), HasSubstr("under [plates]")))
        << name;
    EXPECT_EQ(
        load(face_obj("a", name), fmt::format("plates.'{}' = 7", name)).plates.at(0).thickness_mm,
        7);
  }
  for (const auto& [name, thickness_mm] :
       std::vector<std::pair<std::string, double>>{{"Turret_380mm", 380},
                                                   {"belt-307mm", 307},
                                                   {"turret_1_380mm", 380},
                                                   {"turret_1_6mm", 6},
                                                   {"frame_12_25mm", 25},
                                                   {"hull_25mm-2", 25},
                                                   {"skin_0,125mm", 0.125},
                                                   {"skin_6.350mm", 6.35},
                                                   {"deck_50,80mm", 50.8},
                                                   {"belt.307mm", 307},
                                                   {"belt.001_307mm", 307},
                                                   {"turret_2_(380mm)", 380}}) {
    EXPECT_EQ(load(face_obj("a", name), "").plates.at(0).thickness_mm, thickness_mm) << name;
  }
}

TEST_F(ShipFile, ATallerShipIsSeenFromFartherByDefault) {
  const auto detection_m = [&](double top_m) {
    return load(box_obj({0, -9, 0}, {5, top_m, 50}), "plates.'*' = 1").detection_m;
  };
  EXPECT_EQ(detection_m(36), 12'000);
  EXPECT_EQ(detection_m(9), 6000);
  EXPECT_EQ(detection_m(-2), 2000);
}

TEST_F(ShipFile, TheMeshsOwnThicknessComesAfterEntriesAndBeforeNames) {
  PlateTable table(read_toml(dir.write("a.toml", "mesh = ''\nplates = { belt = 307, '*' = 19 }"),
                             {"mesh", "plates"}));
  EXPECT_EQ(table.plate_of({"a", "belt", 90}, {}).plate.thickness_mm, 307);
  EXPECT_EQ(table.plate_of({"a", "bow_25mm", 90}, {}).plate.thickness_mm, 90);
  EXPECT_THAT(refusal_of([&] { table.plate_of({"a", "bow", -1}, {}); }), HasSubstr("-1 mm thick"));
}

TEST_F(ShipFile, CopiesOfAMaterialAreOnePlate) {
  const ShipClass ship =
      load(face_obj("a", "belt") + face_obj("b", "deck") + face_obj("c", "belt.001"),
           "plates = { belt = { thickness_mm = 307, quality = 0.9 }, deck = 152 }");
  ASSERT_EQ(ship.plates.size(), 2);
  EXPECT_EQ(ship.plates[ship.armor.triangle(2).plate].quality, 0.9);
  EXPECT_EQ(ship.plates[ship.armor.triangle(1).plate].name, "deck");
}

TEST_F(ShipFile, OtherUnitsAndAxesGiveTheSameShip) {
  const auto corners = [&](std::string_view vertices, std::string_view keys) {
    return load(fmt::format("{}f 1 2 3\n", vertices), fmt::format("{}\nplates.'*' = 1", keys))
        .armor.triangle(0)
        .corners_m;
  };
  const std::array<Vec3, 3> port_deck_bow{{{16, 0, 0}, {0, 7, 0}, {0, 0, 130}}};
  EXPECT_EQ(corners("v 16 0 0\nv 0 7 0\nv 0 0 130\n", ""), port_deck_bow);
  EXPECT_EQ(corners("v 1600 0 0\nv 0 700 0\nv 0 0 13000\n", "scale = 0.01"), port_deck_bow);
  EXPECT_EQ(corners("v 16 0 0\nv 0 0 7\nv 0 -130 0\n", "up = '+z'\nbow = '-y'"), port_deck_bow);
  EXPECT_EQ(corners("v 0 8 5\nv 0 0 8.5\nv 65 0 5\n",
                    "up = '+z'\nbow = '+x'\nscale = 2\noffset_m = [0, -10, 0]"),
            port_deck_bow);
}

TEST_F(ShipFile, AMeshPastTheLimitsIsRefused) {
  EXPECT_THAT(refusal("v 1600 0 0\nv 0 700 0\nv 0 0 13000\nf 1 2 3\n", ""),
              AllOf(HasSubstr("ship.toml:1: the mesh's size is 1600 by 700 by 13000 m"),
                    HasSubstr("set scale")));
  EXPECT_THAT(refusal("v 2e6 0 0\nv 2e6 1 0\nv 2e6 0 1\nf 1 2 3\n", ""), HasSubstr("offset_m"));
  EXPECT_THAT(refusal("v 1e305 0 0\nv 1e305 1 0\nv 1e305 0 1\nf 1 2 3\n", "scale = 1e6"),
              HasSubstr("ship.toml:1: "));
  EXPECT_EQ(load("v 0 0 0\nv 1000 0 0\nv 0 1000 1000\nf 1 2 3\n", "plates.'*' = 1").armor.size(),
            1);
}

constexpr std::string_view with_room =
    "plates.belt = 307\n[compartments.room]\nkind = 'engine'\nobject = 'room'\nhit_points = 9";

TEST_F(ShipFile, AClosedObjectIsACompartmentAndNotArmor) {
  const std::string hollow = box_obj({1, 2, 3}, {5, 7, 9}) + box_obj({2, 3, 4}, {3, 4, 6});
  const ShipClass ship = load(fmt::format("{}o room\nusemtl air\n{}", wall_obj, hollow), with_room);
  EXPECT_EQ(ship.armor.size(), 2);
  const Compartment& room = ship.compartments.at(0);
  EXPECT_EQ(room.kind, CompartmentKind::engine);
  EXPECT_EQ(room.hit_points, 9);
  EXPECT_NEAR(room.volume_m3, 4 * 5 * 6 - 2, 1e-9);
  EXPECT_EQ(room.box.max_m, (Vec3{5, 7, 9}));
  EXPECT_TRUE(room.mesh->encloses({4, 6, 8}));
}

TEST_F(ShipFile, AnObjectThatHoldsNoSpaceIsRefused) {
  const std::string box = box_obj({0, 0, 0}, {1, 2, 3});
  const std::string armor = fmt::format("{}o room\n", wall_obj);
  EXPECT_THAT(refusal(armor + with(box, "f -4 -3 -2 -1\n", ""), with_room),
              HasSubstr("ship.toml:5: object \"room\" is not closed: it is open along the edge "
                        "from (0, 0, 0) to (0, 0, 3)"));
  EXPECT_THAT(refusal(armor + box + box, with_room), HasSubstr("encloses no space"));
  EXPECT_THAT(refusal("o room\n" + box, with_room), HasSubstr("every object of the mesh"));
  EXPECT_THAT(refusal(with(armor, "room", "Room") + box, with_room),
              HasSubstr("no object \"room\"; did you mean \"Room\"?"));
}

TEST_F(ShipFile, ABoxIsGivenByAnyTwoOppositeCorners) {
  const Compartment box =
      load(wall_obj,
           "plates.belt = 1\ncompartments.a = { kind = 'hull', box_m = [[1, -8, 60], [-1, 2, 0]] }")
          .compartments.at(0);
  EXPECT_EQ(box.box.min_m, (Vec3{-1, -8, 0}));
  EXPECT_EQ(box.volume_m3, 1200);
}

constexpr std::string_view warship = R"(hit_points = 60000
plates.belt = 307
extra.tier = 9
[handling]
speed_max_mps = 17
acceleration_mps2 = 0.4
turning_radius_m = 740
rudder_shift_s = 15
astern_share = 0.3
turn_speed_loss_share = 0.25
heel_deg = 6
[batteries.main]
shells = ["ap.toml"]
reload_s = 30
range_max_m = 23000
dispersion = { slope = 0.01, base_m = 60, taper_m = 4000, sigma = 1.9, vertical_ratio = [1, 2, 3] }
[turrets.fore]
battery = "main"
pivot_m = [0, 1, 9]
muzzles_m = [[-1, 2, 13], [1, 2, 13]]
)";

TEST_F(ShipFile, ReadsHandlingAndBatteries) {
  using testing::ElementsAre;
  using testing::FieldsAre;
  const ShipClass ship = load(wall_obj, warship);
  EXPECT_EQ(ship.name, "ship");
  EXPECT_EQ(ship.hit_points, 60000);
  EXPECT_EQ(ship.extra_json, R"({"tier":9})");
  EXPECT_THAT(ship.handling, FieldsAre(17, 0.3, 0.4, 740, 15, 0.25, 6));
  EXPECT_THAT(ship.batteries.at(0), FieldsAre("main", ElementsAre(0), 30, 23000,
                                              FieldsAre(0.01, 60, 4000, ElementsAre(1, 2, 3), 1.9),
                                              BatteryKind::guns, 0));
}

constexpr std::string_view gunhouse = R"([compartments.fore]
kind = "turret"
box_m = [[-1, 0, 8], [1, 2, 10]]
module_hit_points = 900
)";

std::string turret_toml(std::string_view name, std::string_view muzzles = "[0, 0, 1]") {
  return fmt::format("[turrets.{}]\nbattery = 'main'\npivot_m = [0, 0, 0]\nmuzzles_m = [{}]\n",
                     name, muzzles);
}

TEST_F(ShipFile, ATurretHasGunsAndTheCompartmentOfItsName) {
  const ShipClass ship = load(
      wall_obj, fmt::format("fire_duration_s = 30\ndisplacement_t = 2900\ndetection_m = 7000\n{}"
                            "traverse_dps = 4\nelevation_deg = [-5.5, 30]\n"
                            "[compartments.a]\nkind = 'hull'\n"
                            "box_m = [[0, 0, 0], [1, 1, 1]]\n{}",
                            warship, gunhouse));
  EXPECT_EQ(ship.fire_duration_s, 30);
  EXPECT_EQ(ship.displacement_t, 2900);
  EXPECT_EQ(ship.detection_m, 7000);
  EXPECT_THAT(ship.turrets.at(0),
              testing::FieldsAre("fore", 0, Vec3{0, 1, 9},
                                 testing::ElementsAre(Vec3{-1, 2, 13}, Vec3{1, 2, 13}), 0, 4,
                                 testing::Eq(std::nullopt), 1,
                                 testing::Property(&ExactMesh::size, 0), -5.5, 30));
  EXPECT_EQ(ship.compartments.at(0).turret, std::nullopt);
  EXPECT_EQ(ship.compartments.at(1).turret, 0);
  EXPECT_EQ(ship.compartments.at(1).module_hit_points, 900);
}

TEST_F(ShipFile, AnArcOfBearingsBecomesTurnsFromTheRest) {
  struct Case {
    std::string_view muzzles;
    std::string_view arc;
    double from_deg;
    double to_deg;
  };
  for (const auto& [muzzles, arc, from_deg, to_deg] :
       std::vector<Case>{{"[0, 0, 5]", "-150, 120", -150, 120},
                         {"[0, 0, 5]", "210, 510", -150, 150},
                         {"[0, 5, 0]", "-10, 20", -10, 20},
                         {"[1, 0, -5], [-1, 0, -5]", "30, 320", -150, 140},
                         {"[-1e-9, 0, -5]", "30, 320", -150, 140},
                         {"[0, 0, -5]", "-330, -40", -150, 140},
                         {"[5, 0, 0]", "10, 160", -80, 70},
                         {"[-5, 0, 0]", "190, 340", -80, 70},
                         {"[0, 0, 5]", "0, 360", 0, 360},
                         {"[2.499, 0, 4.33]", "30, 30", 0, 0}}) {
    const TurretArc turns =
        load(wall_obj, fmt::format("{}{}arc_deg = [{}]", warship, turret_toml("b", muzzles), arc))
            .turrets.at(1)
            .arc.value();
    EXPECT_NEAR(degrees(turns.from_rad), from_deg, 1e-6) << muzzles << " in " << arc;
    EXPECT_NEAR(degrees(turns.to_rad), to_deg, 1e-6) << muzzles << " in " << arc;
  }
}

TEST_F(ShipFile, ATurretTakesItsObjectsOutOfTheHull) {
  const std::string obj = fmt::format("{}o fore\n{}{}{}o gun_room\n{}", wall_obj,
                                      box_obj({-3, 20, 0}, {3, 23, 5}), face_obj("gun_1", "belt"),
                                      face_obj("gun_2", "belt"), box_obj({0, 0, 0}, {1, 1, 1}));
  const std::string toml =
      fmt::format("compartments.a = {{ kind = 'hull', object = 'gun_room' }}\n{}", warship);
  const ShipClass ship = load(obj, toml + "objects = ['gun_*', 'fore']");
  EXPECT_EQ(ship.armor.size(), 2);
  EXPECT_EQ(ship.turrets.at(0).armor.size(), 12 + 2);
  EXPECT_EQ(ship.plates.size(), 1);
  EXPECT_EQ(armor_bounds(ship).max_m, (Vec3{3, 23, 10}));
  EXPECT_EQ(bounds_of(ship.outline).size_m(), (Vec3{0, 0, 20}));
  EXPECT_EQ(load(obj, toml).turrets.at(0).armor.size(), 12);

  EXPECT_THAT(refusal(obj, toml + "objects = ['gun1']"),
              HasSubstr("ship.toml:23: the pattern \"gun1\" matches no object that is armor; did "
                        "you mean \"gun_1\"?"));
  EXPECT_THAT(refusal(obj, toml + "objects = ['gun_room']"), HasSubstr("no object that is armor"));
  EXPECT_THAT(refusal(obj, toml + "objects = ['gun_*']\n" + turret_toml("gun_2")),
              HasSubstr("\"gun_2\" would turn with both turrets.fore and turrets.gun_2"));
  EXPECT_THAT(refusal(obj, toml + "objects = ['*']"), HasSubstr("add an object for the hull"));
}

TEST_F(ShipFile, ASlabIsClosedWithinItsOwnPart) {
  const std::string toml = with(warship, "307", "{ thickness_mm = 307, solid = true }");
  const std::string hull = "o side\nusemtl belt\n" + box_obj({0, 0, 0}, {1, 1, 1});
  // The face that the two share is no wall, for the turret will turn away from it.
  const std::string obj = hull + "o fore\n" + box_obj({0, 1, 0}, {1, 2, 1});
  const ShipClass ship = load(obj, toml);
  for (const ExactMesh& part : {ship.armor, ship.turrets.at(0).armor}) {
    ASSERT_EQ(part.size(), 12);
    for (std::size_t i = 0; i < part.size(); ++i) {
      const auto [a, b, c] = part.triangle(i).corners_m;
      EXPECT_GT(dot(cross(b - a, c - a), a - part.bounds().center_m()), 0);
    }
  }
  EXPECT_THAT(refusal(with(hull, "f -4 -3 -2 -1\n", "f -4 -3 -2 -1\no fore\n"), toml),
              HasSubstr("it is open along"));
}

TEST_F(ShipFile, TurretsAndGunsAreBounded) {
  std::string toml(warship);
  for (int i = 1; i < 64; ++i) toml += turret_toml(std::to_string(i));
  EXPECT_EQ(load(wall_obj, toml).turrets.size(), 64);
  EXPECT_THAT(refusal(wall_obj, toml + turret_toml("x")), HasSubstr("may have 64 turrets"));
  std::string muzzles;
  for (int i = 0; i < 254; ++i) muzzles += "[0, 0, 1], ";
  toml = std::string(warship) + turret_toml("b", muzzles);
  EXPECT_EQ(load(wall_obj, toml).turrets.at(1).muzzles_m.size(), 254);
  EXPECT_THAT(refusal(wall_obj, toml + turret_toml("x")), HasSubstr("256 guns, and turrets.x"));
}

TEST_F(ShipFile, AMistakeIsToldWithItsLineCauseAndCure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[plates]\ndeck = 1",
       R"(ship.toml:2: the faces of object "side" with material "belt" have no thickness; give)"},
      {"[plates]\nbelt = -1", "ship.toml:3: plates.belt cannot be -1"},
      {"[plates]\ndeck_50.8 = 50.8", "write \"deck_50.8\""},
      {"[plates]\nbelt = { thickness = 1 }", "did you mean \"thickness_mm\"?"},
      {"up = '+z'", "ship.toml:2: up and bow lie on one axis"},
      {"scale = -1", "scale cannot be -1"},
      {"[compartments.a]\nkind = 'hull'", "compartments.a has no shape"},
      {"[compartments.a]\nkind = 'engines'", "did you mean \"engine\"?"},
      {"[compartments.a]\nkind = 'hull'\nbox_m = [[0, 0, 0], [1, 0, 1]]", "is flat"},
      {with(warship, "[\"ap.toml\"]", "[]"), "give a list of 1 to 64"},
      {with(warship, "ap.toml", "he.toml"), "ship.toml:14: there is no shell file"},
      {with(warship, "[1, 2, 13]", "[4, 5]"), "muzzles_m[2] cannot be a list of 2; give three"},
      {std::string(warship.substr(0, warship.find("[turrets"))), "batteries.main has no guns"},
      {turret_toml("a"), "add [batteries.main]"},
      {with(warship, "\"main\"", "'mains'"), "did you mean \"main\"?"},
      {with(warship, "fore", "hull"), "ship.toml:18: turrets.hull has a name that"},
      {std::string(warship) + "arc_deg = [30, 330]",
       "ship.toml:22: turrets.fore.arc_deg leaves out 0.0°"},
      {std::string(warship) + "arc_deg = [150, -150]", "must rise by 0 to 360 degrees"},
      {std::string(warship) + "arc_deg = [-200, 200]", "must rise by 0 to 360 degrees"},
      {std::string(warship) + "elevation_deg = [45, -5]", "elevation_deg must rise"},
      {std::string(warship) + "elevation_deg = [-5, 91]", "cannot be 91"},
      {std::string(warship) + "traverse_dps = 0", "traverse_dps cannot be 0"},
      {std::string(warship) + with(gunhouse, "\"turret\"", "'hull'"), "is a module; remove"},
      {with(warship, "= 740", "= 1"), "turning_radius_m cannot be 1; give a number from 3"},
      {with(warship, "sigma = 1.9", "sigma = 0"), "batteries.main.dispersion.sigma cannot be 0"},
  };
  for (const auto& [toml, message] : cases)
    EXPECT_THAT(refusal(wall_obj, toml), HasSubstr(message));
  EXPECT_THAT(refusal(face_obj("a", "406mm_turret_495mm"), "plates.'*' = 1"),
              HasSubstr("more than one thickness"));
}

TEST_F(ShipFile, APlateHasAKindOfArmorAndADetailedQuality) {
  using testing::FieldsAre;
  EXPECT_THAT(
      load(face_obj("a", "belt") + face_obj("a", "deck"),
           "plates.belt = { thickness_mm = 410, armor = 'Face_Hardened', detailed_quality = 0.9 }\n"
           "plates.deck = 200")
          .plates,
      testing::ElementsAre(FieldsAre("belt", 410, 1, false, ArmorKind::face_hardened, 0.9),
                           FieldsAre("deck", 200, 1, false, ArmorKind::homogeneous, std::nullopt)));
  EXPECT_THAT(refusal(wall_obj, "plates.belt = { thickness_mm = 1, armor = 'face-hardened' }"),
              AllOf(HasSubstr("ship.toml:2"), HasSubstr("did you mean \"face_hardened\"?")));
  EXPECT_THAT(refusal(wall_obj, "plates.belt = { thickness_mm = 1, detailed_quality = 0 }"),
              HasSubstr("detailed_quality cannot be 0"));
}

}  // namespace
}  // namespace broadside::test
