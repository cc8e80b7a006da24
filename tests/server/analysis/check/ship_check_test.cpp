#include "server/analysis/check/ship_check.hpp"

#include <numbers>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "armor_meshes/checks/topology.hpp"
#include "server/analysis/check/check_report.hpp"
#include "server/analysis/check/starter_ship.hpp"
#include "tests/server/analysis/check/check_fixture.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view with_citadel =
    "plates.'*' = 10\ncompartments.core = { kind = 'citadel', box_m = [[-4, -4, -19], [4, 4, 19]] "
    "}\n";

// A box around the citadel, all but its side at x = `half_m`.
Triangles hull_open_to_port(double half_m = 5) {
  Triangles hull = box({}, {half_m, half_m, 15 + half_m});
  std::erase_if(hull,
                [&](const Triangle& triangle) { return centroid_of(triangle).x > half_m - 0.01; });
  return hull;
}

// Off the axes, and rounded to floats as a mesh file would be.
Triangles tilted(Triangles triangles) {
  for (Triangle& triangle : triangles) {
    for (Vec3& at : triangle.corners_m) {
      at = {static_cast<float>(0.8 * at.x - 0.6 * at.y),
            static_cast<float>(0.6 * at.x + 0.8 * at.y), static_cast<float>(at.z + 0.1 * at.x)};
    }
  }
  return triangles;
}

Triangles wound_anyhow(Triangles triangles, int seed) {
  Random random = seeded(seed);
  for (Triangle& face : triangles) {
    if (random.bits() % 2 == 0) std::swap(face.corners_m[0], face.corners_m[1]);
  }
  return triangles;
}

TEST_F(Check, TellsEachPlatesAreaThicknessAndSource) {
  const std::string obj = object("belt.001", side(0, -10, 10)) +
                          object("deck_50mm", side(2, -10, 0)) + object("mast", side(4, 0, 1));
  const ShipCheck found = check(obj, "plates = { belt = 307, '*' = 19 }");
  EXPECT_EQ(found.triangles, 6);
  EXPECT_EQ(found.area_m2, 310);
  EXPECT_EQ(found.bounds.size_m(), (Vec3{4, 10, 20}));
  const auto row = [](const char* name, double thickness_mm, ThicknessSource source,
                      double area_m2) {
    return testing::FieldsAre(
        testing::FieldsAre(name, thickness_mm, 1, false, ArmorKind::homogeneous, std::nullopt),
        source, 2, area_m2);
  };
  EXPECT_THAT(found.plates, ElementsAre(row("belt", 307, ThicknessSource::table, 200),
                                        row("deck_50mm", 50, ThicknessSource::name, 100),
                                        row("mast", 19, ThicknessSource::wildcard, 10)));
  EXPECT_THAT(check_ship(write_ship(obj, "plates.belt = 307"), {}, 7).plates,
              Contains(row("mast", 7, ThicknessSource::option, 10)));
}

TEST_F(Check, GathersEveryErrorInOneRun) {
  const ShipCheck found = check(object("a", side(0, -10, 10)) + object("b", side(2, -10, 10)) +
                                    object("room", hull_open_to_port()),
                                "exclude = ['rail*']\nplates.aa = 5\ncompartments.core = { kind = "
                                "'engine', object = 'room' }");
  EXPECT_EQ(found.problems.at(0).severity, Severity::error);
  EXPECT_THAT(kinds(found),
              ElementsAre("compartment", "thickness", "thickness", "unused_entry", "unused_entry"));
  EXPECT_THAT(check_as_text({{{"ship", TargetKind::ship, found}}}),
              AllOf(HasSubstr("not closed"), HasSubstr("object \"b\" with no material"),
                    HasSubstr("\"rail*\""), HasSubstr("\"aa\"")));
}

TEST_F(Check, ReportsAnImplausibleSizeAxesOrPosition) {
  EXPECT_THAT(kinds(box({}, {1, 1, 2})), ElementsAre("size"));
  EXPECT_THAT(kinds(box({}, {10, 100, 12})), ElementsAre("axes"));
  EXPECT_THAT(kinds(box({}, {10, 100, 12}), "up = '+z'\nbow = '-y'\nplates.armor = 9"), IsEmpty());
  EXPECT_THAT(kinds(box({0, 0, 900}, {10, 10, 100})), ElementsAre("position"));
}

TEST_F(Check, SoundJointsGiveNoWarning) {
  const Triangles wall = side(0, -10, 10);
  const auto deck = [](double from_x_m, double to_x_m, double half_m, double y_m = 1) {
    return quad({(from_x_m + to_x_m) / 2, y_m, 0}, {(to_x_m - from_x_m) / 2, 0, 0}, {0, 0, half_m});
  };
  const std::vector<std::pair<std::string, Triangles>> cases{
      {"a seam", side(0, -10, 0) + side(0, 0, 10)},
      {"a corner", wall + deck(0, 4, 10, 5)},
      {"a butt", wall + deck(0, 4, 10)},
      {"a butt near the rim", wall + deck(0, 4, 7, 4.995)},
      {"a butt from each side", wall + deck(0, 4, 7) + deck(-4, 0, 9)},
      {"a butt on a seam", side(0, -10, 10, -5, 1) + side(0, -10, 10, 1, 5) + deck(0, 4, 7)},
      {"a plate through another", wall + deck(-4, 4, 7)},
      {"layers", wall + side(0.001, -10, 10)},
      {"a lap", side(0, -10, 0.004) + side(0.002, 0, 10)},
      {"corners that touch", side(0, -10, 0, -5, 0) + side(0, 0, 10, 0, 5)},
      {"a narrow strip", side(0, -10, 10, 0, 0.003)},
      {"a doorway", side(0, -10, 0) + side(0, 0.5, 10)},
      {"a deckhouse", box({}, {5, 1.2, 10})},
      {"a gun", box({}, {0.2, 0.2, 10})}};
  for (const auto& [name, armor] : cases) {
    EXPECT_THAT(kinds(armor), IsEmpty()) << name;
    EXPECT_THAT(kinds(tilted(armor)), IsEmpty()) << name;
  }
}

TEST_F(Check, FindsEachFaultOfTheFaces) {
  content.bundled_dir.reset();  // With no shells, every crack counts.
  const Triangles wall = side(0, -10, 10);
  const std::vector<std::pair<std::string, Triangles>> cases{
      {"crack", side(0, -10, 0) + side(0, 0.00002, 10)},
      {"crack", side(0, -10, 0) + side(0, 0.009, 10)},
      {"crack", side(0, -10, 0) + side(0.002, 0, 10)},
      {"crack", side(0, -10, 0, -5, 1) + side(0, 0.002, 10, -1, 5)},
      {"crack", wall + quad({2.001, 5, 0}, {2, 0, 0}, {0, 0, 10})},
      {"t_junction", side(0, -10, 0) + side(0, 0, 10, -5, 1) + side(0, 0, 10, 1, 5)},
      {"doubled_face", wall + wall},
      {"doubled_face", wall + quad({}, {0, -5, 0}, {0, 0, 10})},
      {"doubled_face", wall + side(0, 1, 2, 3, 4)},
      {"degenerate_face", wall + Triangles{{{Vec3{1, 0, 0}, {1, 0, 1}, {1, 0, 1}}}}},
      {"solid_slab", box({}, {0.15, 5, 10})},
      {"solid_slab", box({}, {0.002, 5, 10})}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_THAT(kinds(cases[i].second), ElementsAre(cases[i].first)) << i;
    EXPECT_THAT(kinds(tilted(cases[i].second)), ElementsAre(cases[i].first)) << i;
  }
  EXPECT_THAT(check(object("a", cases[1].second)).problems[0].message,
              HasSubstr("(0, 0, 0.0045), 9 mm wide"));
  EXPECT_EQ(check(object("a", cases[5].second)).problems[0].at_m, (Vec3{0, 1, 0}));
}

TEST_F(Check, AHeapOfFaultsMakesAShortReport) {
  content.bundled_dir.reset();
  Triangles armor;
  for (int i = 0; i < 500; ++i)
    armor = std::move(armor) + side(i * 0.02, -10, 0) + side(i * 0.02, 0.001, 10);
  const ShipCheck found = check(object("armor", armor));
  ASSERT_EQ(found.problems.size(), Problems::per_kind_max + 1);
  EXPECT_THAT(found.problems.back().message, HasSubstr("490 more"));
}

TEST_F(Check, SaysSoWhenASearchWouldBeQuadratic) {
  Triangles fan;
  constexpr int blades = 80'000;
  const auto rim_m = [](double i) {
    return Vec3{std::cos(2 * std::numbers::pi * i / blades), 0,
                std::sin(2 * std::numbers::pi * i / blades)} *
           100;
  };
  for (int i = 0; i < blades; ++i) fan.push_back({{Vec3{}, rim_m(i), rim_m((i + 1) % blades)}});
  EXPECT_THAT(kinds(fan), ElementsAre("unfinished"));
}

TEST_F(Check, FindsNarrowWaysIntoTheCitadel) {
  const Triangles hull = hull_open_to_port();
  const auto slotted = [](double x_m, double z_m, double width_m) {
    return side(x_m, -15 - x_m, z_m, -x_m, x_m) + side(x_m, z_m + width_m, 15 + x_m, -x_m, x_m);
  };
  const Triangles pinhole =
      slotted(5, 3, 0.02) + side(5, 3, 3.02, -5, 1) + side(5, 3, 3.02, 1.02, 5);
  const std::vector<std::pair<std::string, Triangles>> cases{
      {"no side", hull},
      {"a crack", hull + slotted(5, 3, 0.00002)},
      {"a pinhole", hull + pinhole},
      {"a plate that stops short of another", hull + side(4.999, -21, 21, -6, 4.98)},
      {"a louver", hull + side(4.5, -21, 21, -6, 4.94)},
      {"a slot in each of two hulls",
       hull + slotted(5, 3, 0.001) + hull_open_to_port(8) + slotted(8, 5, 0.001)},
      {"a gap between slabs",
       hull + box({4.7, 0, -11}, {0.2, 6, 11}) + box({4.7, 0, 11.001}, {0.2, 6, 11})}};
  for (const auto& [name, armor] : cases) {
    // Slabs that are not marked solid have no free edge, so a battle leaves their gap open too.
    const bool is_open = name == "no side" || name == "a gap between slabs";
    EXPECT_EQ(std::ranges::count(kinds(armor, with_citadel), "way_in"), is_open ? 1 : 0) << name;
  }
  const std::string slabs =
      object("armor", hull) +
      object("belt", box({4.7, 0, -11}, {0.2, 6, 11}) + box({4.7, 0, 11.001}, {0.2, 6, 11}));
  EXPECT_THAT(kinds(check(slabs, std::string(with_citadel) +
                                     "plates.belt = { thickness_mm = 400, solid = true }")),
              IsEmpty());

  content.bundled_dir.reset();
  for (const auto& [name, armor] : cases)
    EXPECT_THAT(kinds(armor, with_citadel), Contains("way_in")) << name;
  const Problem way = check(object("armor", hull + pinhole), with_citadel).problems.back();
  EXPECT_LT(length(way.at_m.value() - Vec3{5, 1.01, 3.01}), 0.02) << way.message;
}

TEST_F(Check, TellsOnlyOfCracksThatAShellCanPass) {
  const auto cracked = [](double width_m) { return side(0, -10, 0) + side(0, width_m, 10); };
  for (const double width_m : {0.00002, 0.009, 0.126})
    EXPECT_THAT(kinds(cracked(width_m)), IsEmpty());
  EXPECT_THAT(kinds(side(0, -10, 0) + side(0, 0, 10, -5, 1) + side(0, 0, 10, 1, 5)), IsEmpty());
  EXPECT_THAT(kinds(cracked(0.3) + side(0, 0.001, 0.299)), IsEmpty()) << "a strip fills it";
  EXPECT_THAT(check(object("a", cracked(0.128))).problems.at(0).message,
              HasSubstr("128 mm wide, and shells of 127 mm fit through, but not those of 150 mm"));

  dir.write("own/shells/small.toml", with(with(ap_shell, "406", "8"), "1225", "0.1"));
  content.content_dir = dir.path() / "own";
  EXPECT_THAT(kinds(cracked(0.009)), ElementsAre("crack"));
}

TEST_F(Check, SaysWhichCalibersFitThroughTheWidestWayIn) {
  const Triangles slotted = side(5, -20, -9) + side(5, -8.85, 3) + side(5, 3.25, 20);
  const ShipCheck found = check(object("armor", hull_open_to_port() + slotted), with_citadel);
  ASSERT_THAT(kinds(found), ElementsAre("crack", "crack", "way_in"));
  EXPECT_THAT(found.problems[2].message,
              HasSubstr("250 mm wide, and shells of 127, 150, 155 and 203 mm fit"));
  EXPECT_THAT(check_as_json({{{"ship", TargetKind::ship, found}}}),
              HasSubstr(R"("calibers_mm":[127.0,150.0,155.0,203.0],"width_mm":2)"));
  EXPECT_THAT(check(object("armor", hull_open_to_port()), with_citadel).problems.at(0).message,
              HasSubstr("every shell fits through, up to 460 mm"));
}

TEST_F(Check, PlatesThatDifferOnlyInArmorOrDetailedQualityStayApart) {
  const auto load = [&](std::string_view extras) {
    const auto node = [](std::string_view more, int x_m) {
      return fmt::format(
          R"({{"name": "belt", "mesh": 0, "translation": [{}, 0, 0], "extras": {{"thickness_mm": 9{}}}}})",
          x_m, more);
    };
    // The buffer holds the corners (0, 0, 0), (0, 1, 0) and (0, 0, 16).
    return check_mesh(
        dir.write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri":
          "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIBB"}],
        "nodes": [)" + node("", 0) +
                                "," + node(extras, 2) + "]}"),
        {}, {});
  };
  EXPECT_EQ(load(R"(, "armor": "Face_Hardened")").plates.at(1).plate.armor,
            ArmorKind::face_hardened);
  EXPECT_EQ(load(R"(, "detailed_quality": 0.9)").plates.at(1).plate.detailed_quality, 0.9);
  EXPECT_EQ(load(R"(, "armor": "homogeneous")").plates.size(), 1);
  EXPECT_THAT(kinds(load(R"(, "armor": 307)")), IsEmpty());
  EXPECT_THAT(kinds(load(R"(, "armor": "steel")")), ElementsAre("armor"));
  EXPECT_THAT(kinds(load(R"(, "detailed_quality": 0)")), ElementsAre("thickness"));
}

TEST_F(Check, AShieldedCitadelHasNoWayIn) {
  const Triangles hull = hull_open_to_port();
  EXPECT_THAT(kinds(box({}, {4, 4, 19}), with_citadel), IsEmpty());
  EXPECT_THAT(kinds(hull + side(4.5, -20, 20), with_citadel), ElementsAre("missing_half"));
  EXPECT_THAT(kinds(box({}, {9, 9, 30}) + hull, with_citadel), IsEmpty());
  EXPECT_THAT(kinds(hull, with(with_citadel, "citadel", "hull")), IsEmpty());
  EXPECT_THAT(
      kinds(check(object("armor", tilted(hull + side(4.5, -20, 20))) +
                      object("room", tilted(box({-0.25, 0, 0}, {4.75, 5, 20}))),
                  "plates.armor = 9\ncompartments.core = { kind = 'magazine', object = 'room' }")),
      IsEmpty());
  EXPECT_THAT(kinds(box({}, {3.9, 4, 19}), with_citadel), ElementsAre("way_in"));
}

constexpr std::string_view solid_belt = "plates.belt = { thickness_mm = 30, solid = true }";

TEST_F(Check, ASlabCountsOnceFromEitherSideHoweverItIsWound) {
  for (int trial = 0; trial < 8; ++trial) {
    const Triangles slab = wound_anyhow(box({}, {0.15, 5, 10}), trial);
    EXPECT_THAT(kinds(check(object("belt", slab), solid_belt)), IsEmpty());
    EXPECT_THAT(hits_x_m(1, trial), ElementsAre(0.15));
    EXPECT_THAT(hits_x_m(-1, trial), ElementsAre(-0.15));
  }
  write_ship(object("belt", box({}, {0.15, 5, 10})), "plates.belt = 30");
  EXPECT_THAT(hits_x_m(1), ElementsAre(0.15, -0.15));
}

TEST_F(Check, SlabsThatTouchAreOneAndAHollowOneIsTwoWalls) {
  for (int trial = 0; trial < 12; ++trial) {
    // The second slab's end is the first's, or is that cut the other way, or is smaller.
    const double height_m = std::array{5, -5, 3}[trial % 3];
    write_ship(object("belt", wound_anyhow(box({0, 0, -5}, {0.15, 5, 5}) +
                                               box({0, 0, 5}, {0.15, height_m, 5}),
                                           trial)),
               solid_belt);
    for (const double drift_mps : {-200, 0, 200})
      EXPECT_THAT(hits_x_m(1, 0, drift_mps), ElementsAre(0.15));
  }
  write_ship(object("belt", box({}, {4, 5, 10}) + box({}, {3.7, 4.7, 9.7})), solid_belt);
  EXPECT_THAT(hits_x_m(1), ElementsAre(4, -3.7));
}

// One slab with no wall inside it: `belt` above y = -1, and `strake` below.
std::string slab_of_two_plates(int trial) {
  const auto open_box = [&](Vec3 center_m, Vec3 half_m) {
    Triangles faces = box(center_m, half_m);
    std::erase_if(faces, [](const Triangle& face) { return centroid_of(face).y == -1; });
    return wound_anyhow(faces, trial);
  };
  return object("belt", open_box({0, 2, 0}, {0.15, 3, 10})) +
         object("strake", open_box({0, -3, 0}, {0.15, 2, 10}));
}

TEST_F(Check, PlatesMayCloseASlabTogether) {
  const std::string both =
      std::string(solid_belt) + "\nplates.strake = { thickness_mm = 9, solid = true }";
  for (int trial = 0; trial < 8; ++trial) {
    EXPECT_THAT(kinds(check(slab_of_two_plates(trial), both)), IsEmpty());
    EXPECT_THAT(hits_x_m(1), ElementsAre(0.15));
    EXPECT_THAT(hits_x_m(-1), ElementsAre(-0.15));
    EXPECT_EQ(hits_m(scenario({10, -3, 1}, {-700, 0, 0})).size(), 1);
    EXPECT_EQ(hits_m(scenario({1, 0, 1}, {-500, -500, 0})).size(), 1)
        << "in by one, out by the other";
  }
  EXPECT_THAT(kinds(check(slab_of_two_plates(0), std::string(solid_belt) + "\nplates.strake = 9")),
              Contains("open_slab"));
}

TEST_F(Check, AnUnmarkedSlabOfTwoPlatesIsFoundEvenWithADeckOnItsSeam) {
  const std::string deck = object("deck", quad({2.15, -1, 0}, {2, 0, 0}, {0, 0, 10}));
  for (const std::string& more : {std::string(), deck}) {
    const ShipCheck found = check(slab_of_two_plates(0) + more);
    ASSERT_THAT(kinds(found), ElementsAre("solid_slab"));
    EXPECT_THAT(found.problems[0].message, HasSubstr(R"("belt" and "strake" together)"));
  }
}

TEST_F(Check, ClosedSlabsOfDifferentPlatesEachCount) {
  write_ship(
      object("belt", box({}, {0.25, 5, 10})) + object("backing", box({-0.5, 0, 0}, {0.25, 5, 10})),
      std::string(solid_belt) + "\nplates.backing = { thickness_mm = 9, solid = true }");
  EXPECT_THAT(hits_x_m(1), ElementsAre(0.25, -0.25));
}

TEST_F(Check, ASlabMustBeClosed) {
  const std::string ship = write_ship(object("belt", hull_open_to_port()), solid_belt);
  EXPECT_THAT(refusal_of([&] { Library({}).add_ship(ship); }),
              AllOf(HasSubstr("ship.toml:2"), HasSubstr("open along the edge")));
  EXPECT_THAT(kinds(check_ship(ship, {}, {})), ElementsAre("open_slab"));
}

TEST_F(Check, AStarterFileLoadsWhateverTheMeshsSizeAndNames) {
  const auto mesh =
      dir.write("my art/a.obj", object("b\"e\\lt.5", box({0, 0, 1e8}, {1000, 1000, 10'000})) +
                                    object("deck_50mm", box({0, 0, 1e8}, {500, 500, 500})));
  const ShipCheck bare = check_mesh(mesh, {}, {});
  EXPECT_THAT(kinds(bare), ElementsAre("size", "thickness"));
  EXPECT_EQ(bare.bounds.size_m().z, 20'000);

  write_starter_ship(dir.path() / "a.toml", mesh, bare);
  const ShipCheck ship = check_ship((dir.path() / "a.toml").string(), {}, {});
  EXPECT_THAT(kinds(ship), IsEmpty());
  EXPECT_THAT(ship.bounds.max_m.z, DoubleNear(100, 1e-5));
  EXPECT_EQ(ship.plates.front().source, ThicknessSource::name);
}

}  // namespace
}  // namespace broadside::test
