#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/text.hpp"
#include "tests/armor_meshes/import/measures.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Obj : public testing::Test {
 protected:
  TriangleMesh load(std::string_view text, const MeshLimits& limits = {}) const {
    return import_mesh(dir.write("hull.obj", text), limits);
  }
  std::string refusal(std::string_view text, const MeshLimits& limits = {}) const {
    return refusal_of([&] { load(text, limits); });
  }

  const ScratchDir dir;
  const std::string vertices = "v 0 0 0\nv 2.5 0 0\nv 2.5 1 0\nv 0 1 0\n";
};

TEST_F(Obj, EveryWayOfWritingGivesTheSameMesh) {
  const TriangleMesh clean = load(vertices + "usemtl belt\nf 1 2 3 4\n");
  EXPECT_EQ(area_of(clean), 2.5);
  for (const std::string& text : std::vector<std::string>{
           "\xef\xbb\xbfv 0 0 0\r\nv 2.5 0 0\r\nv 2.5 1 0\r\nv 0 1 0\r\nusemtl belt\r\nf 1 2 3 4",
           "\tv\t0\t0\t0\nv  2,5 0 0 \nv 2,500 1,0 0\nv 0 1 0\n\nusemtl\tbelt\t\nf\t1 2 3 4\n",
           "v -0 0. .0\nv +2.5 0 0 1\nv 25E-1 1 0 1 0 0\nv 0 1 0 1 0 0 1\nusemtl belt\nf 1 2 3 4\n",
           vertices + "usemtl belt\nf 1 2 \\\n 3\\ \r\n4\n",
           vertices + "# from C:\\ships\\\nusemtl belt # the main one\nf 1 2 3 4 # a quad\n",
           vertices + "mtllib gone.mtl\nusemtl belt\ns off\nvt 0 0\nf 1/1 2//1 3/1/1 4\nl 1 2\n",
           vertices + "usemtl belt\nf -4 -3 -2 -1\nv 900 900 900\n",
           "usemtl belt\nf 1 2 3 4\n" + vertices,
       }) {
    const TriangleMesh mesh = load(text);
    EXPECT_EQ(corners_of(mesh), corners_of(clean)) << printable(text);
    EXPECT_EQ(names_of(mesh), names_of(clean)) << printable(text);
    EXPECT_EQ(mesh.vertices.size(), 4);
  }
}

TEST_F(Obj, NamesComeFromObjectsGroupsAndMaterials) {
  std::string text = vertices;
  for (const char* statement : {"", "g bow", "usemtl belt.001", "o main deck", "g ignored",
                                "usemtl Material #25", "usemtl (null)", "usemtl Gürtel"}) {
    text += fmt::format("{}\nf 1 2 3\n", statement);
  }
  const TriangleMesh mesh = load(text + "usemtl unused\n");
  EXPECT_THAT(names_of(mesh),
              ElementsAre("/", "bow/", "bow/belt.001", "main deck/belt.001", "main deck/belt.001",
                          "main deck/Material #25", "main deck/", "main deck/Gürtel"));
  EXPECT_EQ(mesh.surfaces.size(), 7);
}

TEST_F(Obj, AStrayByteMattersOnlyInAName) {
  const std::string text = std::string(vertices) + "# 19\xb0\nmtllib G\xfcrtel.mtl\n";
  EXPECT_THAT(names_of(load(text + "usemtl Gürtel # \xb0\nf 1 2 3\n")), ElementsAre("/Gürtel"));
  EXPECT_THAT(refusal_of([&] { load(text + "usemtl G\xfcrtel\nf 1 2 3\n"); }),
              HasSubstr(R"("G\xfcrtel" is not valid UTF-8; save the file as UTF-8)"));
}

TEST_F(Obj, RefusalsNameTheLineAndTheCause) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"v 1 2\n", "has 2 numbers"},
           {"v 1 2 3 4 5\n", "has 5 numbers"},
           {"v 1 2 3 2\n", "fourth number"},
           {"v 1 2 3m\n", "\"3m\" is not a number"},
           {"v 1, 2, 3\n", "\"1,\" is not a number"},
           {"v 1,250.5 2 3\n", "is not a number"},
           {"v 1,250 2 3\n", "thousands"},
           {"v 1 2 1e999\n", "is not a number"},
           {"v 1 nan 3\n", "not a number"},
           {"v 1 -inf 3\n", "infinite"},
           {"f 1 2\n", "has 2"},
           {"f 0 1 2\n", "no vertex 0"},
           {"f 1 2 5\n", "no vertex 5"},
           {"f 1 2 -5\n", "no vertex -5"},
           {"f 1 2 4294967297\n", "no vertex 4294967297"},
           {"f 1 2 3.5\n", "not a corner"},
           {"f 1 2 3/x\n", "not a corner"},
           {"f 1 3 2 4\n", "crosses itself"},
           {"surf 0 1 0 1 1 2 3 4\n", "NURBS"},
           {"\x1b[2J\n", R"("\x1b[2J" is not an OBJ statement)"},
           {"f 1 2 3 \\\n", "cut off"},
           {"f 1//1 2//1 3//1 4", "cut off"},
           {"f 1//1 2//1 3//", "cut off"},
       }) {
    EXPECT_THAT(refusal(vertices + line), AllOf(HasSubstr("hull.obj:5: "), HasSubstr(cause)));
  }
}

TEST_F(Obj, RefusesAFileWithNoMeshInIt) {
  EXPECT_THAT(refusal(""), HasSubstr("is empty"));
  EXPECT_THAT(refusal(vertices), HasSubstr("has no faces"));
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
}

TEST_F(Obj, HoldsToTheLimits) {
  const std::string quad = vertices + "f 1 2 3 4\n";
  EXPECT_EQ(refusal(quad, {.bytes_max = quad.size(), .triangles_max = 2}), nothing_refused);
  EXPECT_THAT(refusal(quad, {.triangles_max = 1}), HasSubstr("triangles than the limit of 1;"));
  EXPECT_THAT(refusal(quad, {.bytes_max = 10}), HasSubstr("the limit is 10;"));
  EXPECT_THAT(refusal("o " + std::string(1001, 'a') + "\n" + quad), HasSubstr("limit of 1000"));
}

TEST_F(Obj, TheExtensionPicksTheFormatInAnyCase) {
  EXPECT_EQ(area_of(import_mesh(dir.write("HULL.OBJ", vertices + "f 1 2 3 4\n"))), 2.5);
  EXPECT_THAT(refusal_of([&] { import_mesh(dir.write("hull.xyz", "0 0 0\n")); }),
              AllOf(HasSubstr("\".xyz\""), HasSubstr("export the mesh as .glb")));
}

}  // namespace
}  // namespace broadside::test
