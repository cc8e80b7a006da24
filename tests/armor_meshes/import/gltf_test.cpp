#include <limits>
#include <numbers>
#include <numeric>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/armor_meshes/import/fixtures.hpp"
#include "tests/armor_meshes/import/measures.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Gltf : public testing::Test {
 protected:
  TriangleMesh load(const Scene& scene, const MeshLimits& limits = {}) const {
    return import_mesh(dir.write("hull.glb", scene.glb()), limits);
  }
  std::string refusal(const Scene& scene, const MeshLimits& limits = {}) const {
    return refusal_of([&] { load(scene, limits); });
  }
  std::string refusal_of_bytes(std::string_view bytes, const MeshLimits& limits = {}) const {
    return refusal_of([&] { import_mesh(dir.write("hull.gltf", bytes), limits); });
  }

  const ScratchDir dir;
  const std::vector<Corners> square{{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}},
                                    {{{0, 0, 0}, {1, 1, 0}, {0, 1, 0}}}};
};

TEST_F(Gltf, ReadsABufferFromAChunkAFileOrTheText) {
  EXPECT_EQ(corners_of(load({})), square);

  dir.write("a b+c.bin", Scene{}.buffer() + "padding");
  const std::string beside = "\xef\xbb\xbf" + Scene{}.json("a%20b+c.bin");
  EXPECT_EQ(corners_of(import_mesh(dir.write("HULL.GLTF", beside))), square);

  const std::string embedded = Scene{}.json(
      "data:application/octet-stream;base64,"
      "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAgD8AAAAAAAAAAAAAgD8AAAAAAAECAAID");
  EXPECT_EQ(corners_of(import_mesh(dir.write("embedded.gltf", embedded))), square);
}

TEST_F(Gltf, ReadsEveryLayoutOfData) {
  for (const Scene& scene : std::vector<Scene>{
           {.indices = R"("bufferView": 1, "componentType": 5123, "count": 6)",
   .index_bytes = bytes_of<std::uint16_t>({0, 1, 2, 0, 2, 3})},
           {.indices = R"("bufferView": 1, "byteOffset": 4.0, "componentType": 5125, "count": 6)",
           .index_bytes = bytes_of<std::uint32_t>({9, 0, 1, 2, 0, 2, 3})},
           {.positions = R"("bufferView": 0, "byteOffset": 4, "componentType": 5126, "count": 4)",
           .position_view = R"(, "byteStride": 16)",
           .position_bytes = bytes_of<float>({9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0})},
           {.rest = R"("extensionsRequired": ["KHR_mesh_quantization", "KHR_texture_basisu"])",
           .positions = R"("bufferView": 0, "componentType": 5120, "normalized": true, "count": 4)",
           .position_view = R"(, "byteStride": 4)",
           .position_bytes =
                bytes_of<std::int8_t>({0, 0, 0, 9, 127, 0, 0, 9, 127, 127, 0, 9, 0, 127, 0, 9})},
           {.positions = R"("componentType": 5126, "count": 2000000000, "sparse": {"count": 3,
                "indices": {"bufferView": 1, "byteOffset": 6, "componentType": 5121},
                "values": {"bufferView": 0, "byteOffset": 12}})",
           .index_bytes = bytes_of<std::uint8_t>({0, 1, 2, 0, 2, 3, 1, 2, 3})},
           {.primitives = R"({"attributes": {"POSITION": 0}, "mode": 6},
                             {"attributes": {"POSITION": 0}, "mode": 1})"},
           {.rest = R"("images": [{"uri": "gone.png"}], "scene": 1,
                       "scenes": [{"nodes": [1]}, {"nodes": [0]}])",
           .nodes = R"({"mesh": 0}, {"mesh": 0, "scale": [2, 2, 2]})"},
       }) {
    EXPECT_EQ(corners_of(load(scene)), square) << scene.json("");
  }
}

TEST_F(Gltf, AStripKeepsItsFacingAndLosesItsJoints) {
  const TriangleMesh mesh =
      load({.primitives = R"({"attributes": {"POSITION": 0}, "indices": 1, "mode": 5})",
            .index_bytes = bytes_of<std::uint8_t>({0, 1, 3, 2, 2, 2})});
  ASSERT_EQ(mesh.faces.size(), 2);
  for (const Corners& face : corners_of(mesh)) EXPECT_EQ(area_vector(face), (Vec3{0, 0, 0.5}));
}

TEST_F(Gltf, ATurnedChildOfAnUnevenlyScaledParentIsSheared) {
  // An eighth of a turn about z, then three times as wide.
  const TriangleMesh mesh = load({.nodes = R"(
      {"children": [1], "matrix": [3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1]},
      {"mesh": 0, "translation": [1, 0, 0], "scale": [2, 1, 1],
       "rotation": [0, 0, 0.3826834323650898, 0.9238795325112867]})"});
  constexpr double root = std::numbers::sqrt2;
  EXPECT_LT(length(mesh.vertices[1] - Vec3{13 + 3 * root, 20 + root, 30}), 1e-12);
  EXPECT_LT(length(mesh.vertices[3] - Vec3{13 - 1.5 * root, 20 + root / 2, 30}), 1e-12);
}

TEST_F(Gltf, AQuarterTurnIsExact) {
  const TriangleMesh mesh =
      load({.nodes = R"({"mesh": 0, "rotation": [0, 0.7071068, 0, 0.7071068]})"});
  EXPECT_EQ(mesh.vertices[2], (Vec3{0, 1, -1}));
}

TEST_F(Gltf, AMirroredInstanceStillFacesOutward) {
  const auto faces = corners_of(load({.rest = R"("scenes": [{"nodes": [0, 1]}])", .nodes = R"(
      {"mesh": 0, "translation": [0, 0, 5]},
      {"mesh": 0, "translation": [0, 0, -5], "scale": [1, 1, -1]})"}));
  ASSERT_EQ(faces.size(), 4);
  EXPECT_EQ(faces[2][0], (Vec3{0, 0, -5}));
  EXPECT_EQ(area_vector(faces[2]), -area_vector(faces[0]));
}

TEST_F(Gltf, AClosedMeshWithSplitVerticesStaysClosed) {
  const std::vector<std::vector<float>> tips{
      {0.1F, 0, 0}, {1.7F, 0, 0.3F}, {0, 1.3F, 0}, {0, 0, 1.9F}};
  std::string bytes;
  for (const int tip : {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}) bytes += bytes_of(tips[tip]);
  EXPECT_TRUE(is_closed(
      load({.nodes = R"({"mesh": 0, "rotation": [0.1, 0.7, 0.1, 0.7], "scale": [-0.3, 1.1, 7]})",
            .primitives = R"({"attributes": {"POSITION": 0}})",
            .positions = R"("bufferView": 0, "componentType": 5126, "count": 12)",
            .position_bytes = bytes})));
}

TEST_F(Gltf, ThicknessComesFromTheNodeThenTheMeshThenTheMaterial) {
  Scene scene{.nodes = R"({"mesh": 0, "extras": "a note"})"};
  EXPECT_EQ(load(scene).surfaces.at(0).thickness_mm, std::nullopt);
  scene.material += R"(, "extras": {"thickness_mm": 50.8})";
  EXPECT_EQ(load(scene).surfaces.at(0).thickness_mm, 50.8);
  scene.mesh += R"(, "extras": {"thickness_mm": 152})";
  EXPECT_EQ(load(scene).surfaces.at(0).thickness_mm, 152);
  scene.nodes = R"({"mesh": 0, "extras": {"thickness_mm": 307}})";
  EXPECT_EQ(load(scene).surfaces.at(0).thickness_mm, 307);
}

TEST_F(Gltf, AnUnnamedNodeHasTheExtrasOfItsParent) {
  const std::string parent =
      R"({"name": "belt", "children": [1], "extras": {"thickness_mm": 307, "solid": true}}, )";
  const auto surface = [&](const std::string& below, const std::string& mesh) {
    return load({.nodes = parent + below, .mesh = mesh}).surfaces.at(0);
  };
  const std::string unnamed = R"("name": "")";
  const std::string extras = R"(, "extras": {"thickness_mm": 9})";
  EXPECT_THAT(surface(R"({"mesh": 0})", unnamed),
              (Surface{"belt", "belt", 307, 1, true, "", std::nullopt}));
  EXPECT_EQ(surface(R"({"children": [2]}, {"mesh": 0})", unnamed + extras).thickness_mm, 307);
  EXPECT_EQ(surface(R"({"mesh": 0)" + extras + "}", unnamed).thickness_mm, 9);
  EXPECT_EQ(surface(R"({"mesh": 0})", R"("name": "a")").thickness_mm, 307);
  EXPECT_EQ(surface(R"({"mesh": 0})", R"("name": "a")" + extras).thickness_mm, 9);
  EXPECT_EQ(surface(R"({"name": "a", "children": [2]}, {"mesh": 0})", unnamed).thickness_mm,
            std::nullopt);
}

TEST_F(Gltf, AnObjectIsNamedByItsNodeItsMeshOrItsParent) {
  const std::string child = R"({"name": "turret", "children": [1]}, {"mesh": 0})";
  EXPECT_THAT(names_of(load({})), ElementsAre("plate/belt", "plate/belt"));
  EXPECT_EQ(names_of(load({.nodes = child})).at(0), "square/belt");
  EXPECT_EQ(names_of(load({.nodes = child, .mesh = R"("name": "")"})).at(0), "turret/belt");
}

TEST_F(Gltf, RefusesWhatItWouldMisread) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  for (const auto& [scene, cause] : std::vector<std::pair<Scene, std::string>>{
           {{.rest = R"("extensionsRequired": ["KHR_draco_mesh_compression"])"},
            "Draco compression off"},
           {{.rest = R"("extensionsRequired": ["ACME_warp"])"}, "\"ACME_warp\""},
           {{.position_view = R"(, "extensions": {"EXT_meshopt_compression": {}})"},
            "meshopt compression off"},
           {{.nodes = R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {}}})"},
            "GPU instancing off"},
           {{.nodes = R"({"mesh": 0, "skin": 0})"}, "armature"},
           {{.mesh = R"("weights": [0, 0.5])"}, "shape keys"},
           {{.nodes = R"({"name": "bow", "mesh": 0, "extras": {"thickness_mm": "38 mm"}})"},
            "(\"bow\").extras.thickness_mm must be a number"},
           {{.material = R"("extras": {"thickness_mm": -1})"}, "0 or more"},
           {{.nodes = R"({"mesh": "0"})"}, "nodes[0].mesh must be a number"},
           {{.nodes = R"({"mesh": 4294967296})"}, "whole number"},
           {{.nodes = R"({"mesh": 1})"}, "mesh 1 is used but not there"},
           {{.nodes = R"({"mesh": 0, "children": [1]})"}, "node 1 is used but not there"},
           {{.nodes = R"({"mesh": 0, "children": [0]})"}, "own ancestor"},
           {{.rest = R"("scenes": [])", .nodes = R"({"mesh": 0}, {"children": [1]})"},
            "own ancestor"},
           {{.nodes = R"({"children": [1, 1]}, {"mesh": 0})"}, "two parents"},
           {{.nodes = R"({"mesh": 0, "scale": [2, 2]})"}, "must be 3 numbers"},
           {{.nodes = R"({"mesh": 0, "rotation": [0, 0, 0, 0]})"}, "not a number"},
           {{.nodes = R"({"mesh": 0, "matrix": [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]})"},
            "last row"},
           {{.nodes = R"({"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], "scale": [2,2,2]})"},
            "not by both"},
           {{.primitives = R"({"attributes": {"POSITION": 0}, "indices": 1}, {"indices": 1})"},
            "attributes"},
           {{.primitives = R"({"attributes": {"POSITION": 7}})"}, "accessor 7 is not there"},
           {{.primitives = R"({"attributes": {"POSITION": 1}})"}, "wrong type"},
           {{.primitives = R"({"attributes": {"POSITION": 0}})"}, "no whole triangles"},
           {{.positions = R"("componentType": 5126, "count": 4)"}, "has no data"},
           {{.positions = R"("bufferView": 0, "componentType": 5126, "count": 2000000000)"},
            "past the end"},
           {{.position_view = R"(, "byteOffset": 8)"}, "past the end of its buffer;"},
           {{.position_view = R"(, "byteStride": 8)"}, "stride"},
           {{.positions = R"("componentType": 5126, "count": 4, "sparse": {"count": 4,
                 "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}})"},
            "out of order"},
           {{.position_bytes = bytes_of(std::vector(12, nan))}, "not a number"},
           {{.index_bytes = bytes_of<std::uint8_t>({0, 1, 2, 0, 2, 4})},
            "vertex that is not there"},
       }) {
    EXPECT_THAT(refusal(scene), AllOf(HasSubstr("hull.glb: "), HasSubstr(cause)));
  }
}

TEST_F(Gltf, RefusesABufferThatIsMissingShortOrTooLarge) {
  const std::string json = Scene{}.json("hull.bin");
  const std::string buffer = Scene{}.buffer();
  EXPECT_THAT(refusal_of_bytes(json), HasSubstr("\"hull.bin\" is not a file beside it"));
  dir.write("hull.bin", buffer.substr(1));
  EXPECT_THAT(refusal_of_bytes(json), HasSubstr("cut off at 53 of 54 bytes"));
  dir.write("hull.bin", buffer);
  EXPECT_EQ(refusal_of_bytes(json, {.bytes_max = json.size() + 54}), nothing_refused);
  EXPECT_THAT(refusal_of_bytes(json, {.bytes_max = json.size() + 50}), HasSubstr("4 bytes over"));
  for (const char* uri : {"data:application/octet-stream;base64,AAAA", "data:text/x;base64,AAAA"}) {
    EXPECT_THAT(refusal_of_bytes(Scene{}.json(uri)), HasSubstr("damaged"));
  }
}

TEST_F(Gltf, RefusesAFileCutAnywhere) {
  dir.write("hull.bin", Scene{}.buffer());
  for (const std::string& whole : {Scene{}.glb(), Scene{}.json("hull.bin")}) {
    for (std::size_t size = 1; size < whole.size(); ++size) {
      ASSERT_THAT(refusal_of_bytes(whole.substr(0, size)), HasSubstr("cut off")) << size;
    }
  }
}

TEST_F(Gltf, CountsInstancesBeforeMakingThem) {
  Scene scene{.rest = R"("scenes": [])",
              .indices = R"("bufferView": 1, "componentType": 5121, "count": 3000000)",
              .index_bytes = std::string(3'000'000, '\0')};
  for (int copy = 0; copy < 5000; ++copy) scene.nodes += R"(, {"mesh": 0})";
  EXPECT_THAT(refusal(scene, {.triangles_max = 1'000'000'000}), HasSubstr("more triangles"));
}

TEST_F(Gltf, SparseDataCountsAgainstTheLimitAsUnpacked) {
  constexpr std::uint16_t count = 6000;
  std::vector<std::uint16_t> rising(count);
  std::iota(rising.begin(), rising.end(), 0);
  const Scene scene{.indices = R"("bufferView": 1, "componentType": 5121, "count": 6000, "sparse": {
      "count": 6000, "indices": {"bufferView": 1, "componentType": 5123},
      "values": {"bufferView": 1}})",
                    .index_bytes = bytes_of(rising)};
  EXPECT_THAT(refusal(scene, {.bytes_max = 20'000}), HasSubstr("sparse accessors unpack"));
}

TEST_F(Gltf, DeepNestingDoesNotOverflowTheStack) {
  constexpr int depth = 50'000;
  Scene scene{
      .nodes = "",
      .mesh = R"("extras": {"notes": )" + std::string(depth, '[') + std::string(depth, ']') + "}"};
  for (int node = 1; node <= depth; ++node) {
    scene.nodes += fmt::format(R"({{"children": [{}], "translation": [1, 0, 0]}},)", node);
  }
  scene.nodes += R"({"mesh": 0})";
  EXPECT_EQ(load(scene).vertices.at(0), (Vec3{depth, 0, 0}));
}

}  // namespace
}  // namespace broadside::test
