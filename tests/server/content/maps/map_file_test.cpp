#include "server/content/maps/map_file.hpp"

#include <numbers>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "server/content/scenarios/scenario_file.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

// A pyramid with no base, 3 km by 6 km at 100 m under the sea. Its shore is half that size.
constexpr std::string_view peak_obj = R"(o peak
v 0 100 0
v -1500 -100 -3000
v 1500 -100 -3000
v 1500 -100 3000
v -1500 -100 3000
f 1 2 3
f 1 3 4
f 1 4 5
f 1 5 2
)";

constexpr std::string_view strait = R"(size_m = [20000, 16000]
extra.weather = "fair"
[[spawn]]
team = 1
position_m = [0, 0, -5000]
[[spawn]]
team = 2
position_m = [100, 0, 5000]
yaw_deg = 180
[[island]]
mesh = "peak.obj"
position_m = [4000, 0, 0]
)";

class MapFile : public testing::Test {
 protected:
  MapFile() { dir.write("maps/peak.obj", peak_obj); }

  Map load(std::string_view toml, Inspection* inspection = nullptr) const {
    return read_map_file(dir.write("maps/strait.toml", toml), limits, inspection);
  }

  std::string refusal(std::string_view toml) const {
    return refusal_of([&] { load(toml); });
  }

  ScratchDir dir;
  MeshLimits limits;
};

// Where a level line at the height of 1 m first meets land.
Vec3 landfall_m(const Map& map, Vec3 from_m, Vec3 to_m) {
  from_m.y = to_m.y = 1;
  return mix(from_m, to_m, map.first_land({from_m, to_m}).value());
}

TEST_F(MapFile, HasABorderSpawnsAndLandKilometersAcross) {
  const Map map = load(strait);
  EXPECT_EQ(map.size_x_m, 20000);
  EXPECT_EQ(map.size_z_m, 16000);
  EXPECT_EQ(map.extra_json, R"({"weather":"fair"})");
  EXPECT_THAT(map.spawns, ElementsAre(FieldsAre(1, Pose{{0, 0, -5000}}),
                                      FieldsAre(2, Pose{{100, 0, 5000}, std::numbers::pi})));
  EXPECT_NEAR(landfall_m(map, {}, {4000, 0, 0}).x, 4000 - 750 * 0.99, 1e-3);
  EXPECT_NEAR(landfall_m(map, {4000, 0, 7000}, {4000, 0, 0}).z, 1500 * 0.99, 1e-3);
}

TEST_F(MapFile, AnIslandIsTurnedUprightAndScaledThenYawedAndMoved) {
  dir.write("maps/rock.obj",
            "o rock\nv 100 200 300\nv 0 0 0\nv 0 100 0\nf 1 2 3\no tree\n"
            "v 1e9 0 0\nf 1 2 4\n");
  const Map map = load(std::string(strait) + R"([[island]]
mesh = "rock.obj"
up = "+z"
bow = "-y"
scale = 0.01
exclude = ["tr*"]
yaw_deg = 90
position_m = [10, -1, 20]
[[island]]
mesh = "../maps/peak.obj"
position_m = [-4000, 0, 0]
yaw_deg = 90
)");
  ASSERT_EQ(map.islands.at(1).triangles().size(), 1);
  EXPECT_LT(length(map.islands[1].triangles()[0].corners_m[0] - Vec3{8, 2, 19}), 1e-9);
  EXPECT_NEAR(landfall_m(map, {}, {-4000, 0, 0}).x, -4000 + 1500 * 0.99, 1e-3);
}

TEST_F(MapFile, AMistakeIsToldWithItsLineCauseAndCure) {
  const std::vector<std::array<std::string, 3>> cases{
      {"size_m", "# ", "strait.toml:1: the file has no size_m"},
      {"16000", "0", "size_m[2] cannot be 0; give a number from 100 to 400000"},
      {"16000", "0, 16000", "give a list of 2"},
      {"team = 2", "team = 1", "team 2 has no spawn; add a [[spawn]] with team = 2"},
      {"team = 2", "team = 3", ":7: spawn[2].team cannot be 3"},
      {"position_m = [0, 0, -5000]", "", ":3: spawn[1] has no position_m"},
      {"0, 0, -5000", "0, -5000, 0", ":5: spawn[1].position_m is not at sea level"},
      {"0, 0, -5000", "0, 0, -8001", ":3: spawn[1] at (0, 0, -8001) is outside the border"},
      {"100, 0, 5000", "4000, 0, 0", ":6: spawn[2] at (4000, 0, 0) is on land; move it"},
      {"100, 0, 5000", "3260, 0, 9", "is on land"},
      {"peak.obj", "peek.obj", "strait.toml:11: "},
      {"position_m = [4000", "positon_m = [4000", "did you mean \"position_m\"?"},
      {"mesh =", "exclude = ['*']\nmesh =", ":11: exclude leaves out every object"},
      {"mesh =", "scale = 100\nmesh =", ":10: island[1] reaches more than 200000 m"},
      {"mesh =", "scale = 20\nmesh =", ":10: island[1] is 60000 by 4000 by 120000 m, and with it"},
  };
  for (const auto& [from, to, message] : cases) {
    EXPECT_THAT(refusal(with(strait, from, to)), HasSubstr(message));
  }
}

TEST_F(MapFile, HasZonesAndTellsTheirMistakes) {
  const std::string zone = "[[zone]]\nname = 'A'\nposition_m = [0, 0, 70]\nradius_m = 500\n";
  EXPECT_THAT(load(std::string(strait) + zone).zones,
              ElementsAre(FieldsAre("A", Vec3{0, 0, 70}, 500)));
  const std::vector<std::array<std::string, 3>> cases{
      {"radius_m", "radius", "strait.toml:16: "},
      {"radius_m", "radius", "did you mean \"radius_m\"?"},
      {"500", "0", ":16: zone[1].radius_m cannot be 0; give a number from 1 to"},
      {"'A'", "''", ":14: zone[1].name is not 1 to 64 bytes of plain text; give a name"},
      {"0, 0, 70", "0, 70, 0", ":15: zone[1].position_m is not at sea level; y is up"},
      {"0, 0, 70", "0, 0, 9000", ":15: zone \"A\" is outside the border"},
      {"0, 0, 70", "4000, 0, 0", ":15: zone \"A\" is all land; move it, or raise radius_m"},
      {"[[zone]]", zone + "[[zone]]", ":18: two zones are named \"A\"; rename one"},
  };
  for (const auto& [from, to, message] : cases) {
    EXPECT_THAT(refusal(std::string(strait) + with(zone, from, to)), HasSubstr(message));
  }
}

TEST_F(MapFile, LongTrianglesCountByThePiecesThatTheyAreCutInto) {
  std::string heap = "v 0 -1 0\nv 25000 1 0\nv 12000 0 1\n";
  for (int face = 0; face < 100; ++face) heap += "f 1 2 3\n";
  dir.write("maps/heap.obj", heap);
  EXPECT_THAT(refusal(with(strait, "peak", "heap")),
              AllOf(HasSubstr("strait.toml:10"), HasSubstr("the limit of 1000000 triangles")));
}

TEST_F(MapFile, AMeshCountsInFullEachTimeThatItIsPlaced) {
  limits.triangles_max = 7;
  EXPECT_EQ(load(strait).islands.size(), 1);
  EXPECT_THAT(refusal(std::string(strait) + "[[island]]\nmesh = 'peak.obj'"),
              AllOf(HasSubstr("strait.toml:14"), HasSubstr("the limit of 7 triangles")));
}

TEST_F(MapFile, AnInspectionListsEveryErrorAndWarning) {
  Inspection inspection;
  load(with(with(strait, "0, 0, -5000", "3100, 0, 0"), "100, 0, 5000", "0, 0, 9000") +
           "[[island]]\nmesh = 'peak.obj'\nposition_m = [-5000, -101, 0]\nexclude = ['tree']",
       &inspection);
  std::vector<std::string> messages;
  for (const Problem& problem : inspection.problems.list()) messages.push_back(problem.message);
  EXPECT_THAT(messages, testing::UnorderedElementsAre(
                            HasSubstr("outside the border"), HasSubstr("within 250 m of land"),
                            HasSubstr("stops no ship"), HasSubstr("matches no object")));
  EXPECT_THAT(messages.front(), HasSubstr("outside the border"));
}

TEST_F(MapFile, IsFoundByNameOrPathAndReplacesABundledOne) {
  load(strait);
  dir.write("maps/open_sea.toml", with(strait, "20000", "30000"));
  const ContentSource source{.content_dir = dir.path()};
  const std::vector<Map> maps = load_catalog(source)->maps;
  ASSERT_EQ(maps.size(), 4);
  EXPECT_EQ(maps[1].name, "open_sea");
  EXPECT_EQ(maps[1].size_x_m, 30000);

  for (const char* word : {"strait", "maps/strait.toml"}) {
    const Scenario scenario = read_scenario_file(
        dir.write("run.toml", fmt::format("map = '{}'\n[[ship]]\nclass = 'fletcher'", word)),
        source);
    EXPECT_EQ(scenario.catalog->maps.at(scenario.settings.map.value()).name, "strait");
  }
  EXPECT_THAT(
      refusal_of([&] { read_scenario_file(dir.write("run.toml", "map = 'straight'"), source); }),
      HasSubstr("no map is named \"straight\""));
}

class BundledMap : public testing::TestWithParam<const char*> {
 protected:
  Inspection inspection;
  const Map map = Library({}).inspect_map(GetParam(), inspection);
};

INSTANTIATE_TEST_SUITE_P(, BundledMap, testing::Values("open_sea", "archipelago", "straits"));

TEST_P(BundledMap, IsSoundAndTheSameForBothTeams) {
  EXPECT_THAT(inspection.problems.list(), testing::IsEmpty());
  ASSERT_EQ(map.spawns.size(), 24);
  for (std::size_t i = 0; i < 12; ++i) {
    const auto& [team, pose] = map.spawns[i];
    EXPECT_EQ(team, 1);
    EXPECT_THAT(map.spawns[i + 12],
                FieldsAre(2, Pose{-pose.position_m, pose.yaw_rad + radians(180)}));
  }
  ASSERT_EQ(map.zones.size(), 3);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(map.zones[i].center_m, -map.zones[2 - i].center_m);
    EXPECT_EQ(map.zones[i].radius_m, map.zones[2 - i].radius_m);
  }
  for (int x_m = -10'000; x_m <= 10'000; x_m += 250) {
    for (int z_m = 0; z_m <= 10'000; z_m += 250) {
      const Vec3 point_m{x_m + 0.5, 0, z_m + 0.5};
      ASSERT_EQ(map.is_near_land(point_m, 0), map.is_near_land(-point_m, 0)) << x_m << ' ' << z_m;
    }
  }
}

TEST(Straits, NoBundledShipIsSeenInTheFirstTwentySeconds) {
  const auto catalog = load_catalog({});
  const Map& map = catalog->maps.at(index_named(catalog->maps, "straits").value());
  double sight_m = 0;
  double speed_mps = 0;
  for (const ShipClass& ship : catalog->ship_classes) {
    sight_m = std::max(sight_m, ship.detection_m);
    speed_mps = std::max(speed_mps, ship.handling.speed_max_mps);
  }
  for (const Spawn& own : map.spawns) {
    for (const Spawn& other : map.spawns) {
      if (other.team == own.team) continue;
      EXPECT_GT(length(other.pose.position_m - own.pose.position_m), sight_m + 40 * speed_mps);
    }
  }
}

class SmallBundledMap : public BundledMap {};

INSTANTIATE_TEST_SUITE_P(, SmallBundledMap, testing::Values("open_sea", "archipelago"));

TEST_P(SmallBundledMap, EverySpawnHasAnEnemyInPlainSightOffItsBow) {
  for (const Spawn& own : map.spawns) {
    const auto is_in_sight = [&](const Spawn& other) {
      constexpr Vec3 low_m{0, 2, 0};
      const Vec3 way_m = other.pose.position_m - own.pose.position_m;
      return other.team != own.team && length(way_m) < 11'000 &&
             dot(direction(way_m), CoordinateFrame(own.pose).bow()) > 0.9 &&
             !map.first_land({own.pose.position_m + low_m, other.pose.position_m + low_m});
    };
    EXPECT_GE(std::ranges::count_if(map.spawns, is_in_sight), 1) << own.pose.position_m.x;
  }
}

TEST_P(BundledMap, EveryChannelIsWideEnoughToTurnIn) {
  constexpr double channel_m = 900;
  for (const Island& island : map.islands) {
    EXPECT_THAT(island.bounds().max_m.y, AllOf(testing::Ge(60), testing::Le(250)));
    EXPECT_LE(island.bounds().min_m.y, -30);
    for (const Island::Tile& tile : island.tiles()) {
      for (const Segment& shore : tile.shore) {
        ASSERT_TRUE(map.holds(shore.from_m, channel_m));
        const Box around = Box{shore.from_m, shore.from_m}.padded(channel_m);
        std::vector<Segment> near;
        for (const Island& other : map.islands) {
          if (&other == &island) continue;
          for (const Island::Tile& theirs : other.tiles()) theirs.find_shore(around, near);
        }
        for (const Segment& far : near) ASSERT_GT(length(far.from_m - shore.from_m), channel_m);
      }
    }
  }
}

}  // namespace
}  // namespace broadside::test
