// Faults that users of mesh tools report, each from a ship file to where the shells strike.

#include <map>

#include <gmock/gmock.h>

#include "server/analysis/scenario/run_scenario.hpp"
#include "server/content/ships/ship_mesh.hpp"
#include "tests/armor_meshes/import/fbx_fixtures.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// A mesh file, and what its ship file says besides naming it.
struct Ship {
  std::string file;
  std::string bytes;
  std::string keys = "plates.'*' = 100";
};

class MeshCases : public testing::Test {
 protected:
  // What a shell strikes that is fired at a point of the ship from 1 m away, too near to drop much.
  std::vector<PlateHit> hits(const Ship& ship, Vec3 at_m, Vec3 along) const {
    const Vec3 from_m = at_m - direction(along) + Vec3{0, 500, 0};
    const Vec3 velocity_mps = direction(along) * 700;
    dir.write("ap.toml", ap_shell);
    write(ship);
    const auto file = dir.write(
        "shot.toml",
        fmt::format("[[ship]]\nclass = 'ship.toml'\nposition_m = [0, 500, 0]\n[[shot]]\n"
                    "shell = 'ap.toml'\nfrom_m = [{}, {}, {}]\nvelocity_mps = [{}, {}, {}]",
                    from_m.x, from_m.y, from_m.z, velocity_mps.x, velocity_mps.y, velocity_mps.z));
    std::vector<PlateHit> found;
    run_scenario(read_scenario_file(file, {}), [&](std::span<const Event> events, const Battle&) {
      for (const Event& event : events) {
        if (const auto* hit = std::get_if<PlateHit>(&event.what)) found.push_back(*hit);
      }
    });
    return found;
  }

  PlateHit hit_at(const Ship& ship, Vec3 at_m, Vec3 along) const {
    PlateHit hit = hits(ship, at_m, along).at(0);
    EXPECT_LT(length(hit.ship_point_m - at_m), 1e-3) << ship.file;
    return hit;
  }

  TriangleMesh mesh_of(const Ship& ship, Problems* problems = nullptr) const {
    return read_ship_mesh(read_toml(write(ship), {"mesh", "exclude", "plates"}), {}, problems);
  }

  std::filesystem::path write(const Ship& ship) const {
    dir.write(ship.file, ship.bytes);
    return dir.write("ship.toml", fmt::format("mesh = '{}'\n{}", ship.file, ship.keys));
  }

  // Triangles named by their objects, as OBJ and as STL.
  static std::vector<Ship> saved_every_way(const std::map<std::string, Corners>& plates,
                                           const std::string& keys) {
    std::string obj;
    std::string stl;
    for (const auto& [name, corners] : plates) {
      obj += polygon_obj(name, "", {corners.begin(), corners.end()});
      stl += text_stl(name, {corners});
    }
    return {{"a.obj", obj, keys}, {"a.stl", stl, keys}};
  }

  static FbxScene fbx_polygon(const std::vector<Vec3>& outline) {
    FbxScene scene;
    scene.vertices.clear();
    scene.corners.clear();
    for (const auto& [x, y, z] : outline) {
      scene.corners.push_back(static_cast<int>(scene.corners.size()));
      scene.vertices.insert(scene.vertices.end(), {x, y, z});
    }
    scene.corners.back() = ~scene.corners.back();
    return scene;
  }

  // No turn or mirror maps it onto itself.
  static std::map<std::string, Corners> lopsided(Vec3 (*to_file)(Vec3)) {
    std::map<std::string, Corners> plates{
        {"port_300mm", {{{8, 0, -40}, {8, 9, 0}, {8, 0, 40}}}},
        {"deck_150mm", {{{-6, 10, -30}, {6, 10, -30}, {0, 10, 30}}}},
        {"bow_25mm", {{{-4, 0, 60}, {4, 0, 60}, {0, 8, 60}}}}};
    for (auto& [name, corners] : plates) std::ranges::transform(corners, corners.begin(), to_file);
    return plates;
  }

  void expect_lopsided(const Ship& ship) const {
    EXPECT_EQ(hit_at(ship, {8, 3, 5}, {-1, 0, 0}).thickness_mm, 300);
    EXPECT_EQ(hit_at(ship, {1, 10, -20}, {0, -1, 0}).thickness_mm, 150);
    EXPECT_EQ(hit_at(ship, {1, 2, 60}, {0, 0, -1}).thickness_mm, 25);
  }

  const ScratchDir dir;
};

TEST_F(MeshCases, CentimetersWithScaleGiveTheSameHits) {
  for (const Ship& ship : saved_every_way(lopsided([](Vec3 p) { return p; }), "")) {
    expect_lopsided(ship);
  }
  for (Ship ship : saved_every_way(lopsided([](Vec3 p) { return p * 100; }), "scale = 0.01")) {
    expect_lopsided(ship);
    ship.keys = "";
    EXPECT_THAT(refusal_of([&] { mesh_of(ship); }),
                AllOf(HasSubstr("size is 1400 by 1000 by 10000 m"), HasSubstr("set scale")));
  }
}

TEST_F(MeshCases, AZUpShipHasTheSameBowPortAndDeck) {
  const auto blenders = lopsided([](Vec3 p) { return Vec3{p.x, -p.z, p.y}; });
  for (const Ship& ship : saved_every_way(blenders, "up = '+z'\nbow = '-y'")) expect_lopsided(ship);
  const auto cads = lopsided([](Vec3 p) { return Vec3{p.z, p.x, p.y}; });
  for (const Ship& ship : saved_every_way(cads, "up = '+z'\nbow = '+x'")) expect_lopsided(ship);
}

TEST_F(MeshCases, MirroredShotsAtAMirroredBeltGiveEqualResults) {
  const Scene gltf{.rest = R"("scenes": [{"nodes": [0, 1]}])",
                   .nodes = R"({"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]})",
                   .position_bytes = bytes_of<float>({8, 0, -9, 8, 0, 9, 10, 8, 9, 10, 8, -9})};
  FbxScene fbx = fbx_polygon({{8, 0, -9}, {8, 0, 9}, {10, 8, 9}, {10, 8, -9}});
  fbx.add_model(4, "starboard", 0, {fbx_property("Lcl Scaling", {-1., 1., 1.})});
  fbx.link(2, 4);
  fbx.link(3, 4);
  for (const Ship& ship : {Ship{"a.glb", gltf.glb()}, Ship{"a.fbx", fbx.binary()}}) {
    const PlateHit port = hit_at(ship, {9, 4, 2}, {-4, -1, 1});
    const PlateHit starboard = hit_at(ship, {-9, 4, 2}, {4, -1, 1});
    EXPECT_EQ(port.verdict.outcome, starboard.verdict.outcome);
    EXPECT_NEAR(port.verdict.effective_mm, starboard.verdict.effective_mm, 1e-9);
    const auto [x, y, z] = starboard.velocity_out_mps;
    EXPECT_LT(length(port.velocity_out_mps - Vec3{-x, y, z}), 1e-6);
  }
}

TEST_F(MeshCases, ATurnedChildOfAnUnevenlyScaledParentHasTheRightObliquity) {
  // The square's side along x is turned to (1, 0, -1) / √2, and then stretched to (20, 0, -10) /
  // √2. So its normal is atan(1/2) from z.
  const Scene gltf{.nodes = R"({"children": [1], "scale": [20, 10, 10], "translation": [0, 0, 7]},
                               {"mesh": 0, "rotation": [0, 0.38268343, 0, 0.92387953]})"};
  FbxScene fbx({fbx_property("Lcl Rotation", {0., 45., 0.})});
  fbx.add_model(4, "parent", 0,
                {fbx_property("Lcl Scaling", {20., 10., 10.}),
                 fbx_property("Lcl Translation", {0., 0., 7.})});
  fbx.links.front().values.back() = std::int64_t{4};
  for (const Ship& ship : {Ship{"a.glb", gltf.glb()}, Ship{"a.fbx", fbx.binary()}}) {
    EXPECT_NEAR(hit_at(ship, {8, 5, 3}, {0, 0, -1}).verdict.obliquity_deg, 26.565, 0.01);
  }
}

TEST_F(MeshCases, AShotThroughTheNotchOfAConcaveDeckMisses) {
  std::vector<Vec3> outline = notched_deck;
  for (std::size_t start = 0; start < outline.size(); ++start) {
    std::ranges::rotate(outline, outline.begin() + 1);
    for (const Ship& ship : {Ship{"a.obj", polygon_obj("deck", "steel", outline)},
                             Ship{"a.fbx", fbx_polygon(outline).binary()}}) {
      EXPECT_DOUBLE_EQ(area_of(mesh_of(ship)), 700);
      EXPECT_EQ(hits(ship, {15, 0, 20}, {0, -1, 0}).size(), 0);
      for (const double x : {5, 25}) EXPECT_EQ(hits(ship, {x, 0, 20}, {0, -1, 0}).size(), 1);
    }
  }
}

TEST_F(MeshCases, ThicknessesAreTheSameWithAndWithoutTheMtl) {
  const Ship ship{"a.obj", "mtllib a.mtl\n" + std::string(wall_obj), "plates.belt = 307"};
  EXPECT_EQ(hit_at(ship, {0, 5, 0}, {1, 0, 0}).thickness_mm, 307);
  dir.write("a.mtl", "newmtl paint\nKd 1 0 0\nnewmtl belt\nKd 1 0 0\n");
  EXPECT_EQ(hit_at(ship, {0, 5, 0}, {1, 0, 0}).thickness_mm, 307);
}

TEST_F(MeshCases, ANameMatchesHoweverItsAccentsAreStored) {
  const std::array<std::string_view, 2> spellings{"G\u00fcrtel", "Gu\u0308rtel"};
  for (const std::string_view in_mesh : spellings) {
    const std::string obj = with(wall_obj, "belt", in_mesh) +
                            polygon_obj(in_mesh, "", {{1, 0, -9}, {1, 20, 0}, {1, 0, 9}});
    for (const std::string_view key : spellings) {
      const std::vector<PlateHit> found =
          hits({"a.obj", obj,
                fmt::format("exclude = ['{0}']\nplates = {{ '{0}' = 30, '*' = 19 }}", key)},
               {0, 5, 0}, {1, 0, 0});
      ASSERT_EQ(found.size(), 1);
      EXPECT_EQ(found[0].plate, spellings[0]);
      EXPECT_EQ(found[0].thickness_mm, 30);
    }
  }
}

TEST_F(MeshCases, AShellMeetsTheThicknessInGltfExtras) {
  const std::string extras = R"("extras": {"thickness_mm": 50.8})";
  for (const Scene& scene : {Scene{.nodes = R"({"mesh": 0, )" + extras + '}'},
                             Scene{.mesh = extras}, Scene{.material = extras}}) {
    EXPECT_EQ(hit_at({"a.glb", scene.glb()}, {0.5, 0.25, 0}, {0, 0, 1}).thickness_mm, 50.8);
  }
}

TEST_F(MeshCases, PatternsLeaveObjectsOutBeforeTheSizeIsJudged) {
  std::string obj = polygon_obj("sea", "", {{0, 0, 0}, {9000, 0, 0}, {0, 0, 9000}});
  for (const char* name : {"ref", "ref_a", "aba", "belt", "Ref_b", "a_ref", "crew.1.lod2"}) {
    obj += polygon_obj(name, "ref", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
  }
  Problems problems;
  const TriangleMesh mesh = mesh_of(
      {"a.obj", obj, "exclude = ['sea', 'ref*', 'ref_a', 'ab*ba', 'bel', '*.*.lod*']"}, &problems);
  EXPECT_THAT(names_of(mesh), ElementsAre("aba/ref", "belt/ref", "Ref_b/ref", "a_ref/ref"));
  EXPECT_EQ(mesh.surfaces.size(), 4);
  EXPECT_EQ(mesh.vertices.size(), 12);
  ASSERT_EQ(problems.list().size(), 2);
  EXPECT_THAT(problems.list()[0].message, testing::HasSubstr("\"ab*ba\""));
  EXPECT_THAT(problems.list()[1].message, testing::HasSubstr("\"bel\""));
  EXPECT_THAT(refusal_of([&] {
                mesh_of({"a.obj", obj, "exclude = ['*']"});
              }),
              HasSubstr("ship.toml:2: exclude leaves out every object"));
}

}  // namespace
}  // namespace broadside::test
