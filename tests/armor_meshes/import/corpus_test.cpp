// Files from real tools, which are not ours to bundle. BROADSIDE_MESH_CORPUS names a folder of them
// with a manifest.csv: file, what it exercises, triangles, area, then the least and greatest
// corner.

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "armor_meshes/box.hpp"
#include "server/content/ships/plate_table.hpp"
#include "server/content/ships/ship_mesh.hpp"
#include "tests/armor_meshes/import/measures.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

namespace fs = std::filesystem;

struct Row {
  fs::path file;
  std::size_t triangles = 0;
  double area = 0;
  Box bounds;
};

Row parse_row(const std::string& line) {
  std::istringstream fields(line);
  std::string text;
  std::getline(fields, text, ',');
  Row row{text};
  if (fields.peek() == '"') fields >> std::quoted(text);
  std::getline(fields, text, ',');
  char comma = 0;
  fields >> row.triangles >> comma >> row.area;
  for (Vec3* corner : {&row.bounds.min_m, &row.bounds.max_m}) {
    fields >> comma >> corner->x >> comma >> corner->y >> comma >> corner->z;
  }
  return row;
}

void expect_figures(const TriangleMesh& mesh, const Row& row) {
  EXPECT_EQ(mesh.faces.size(), row.triangles);
  EXPECT_NEAR(area_of(mesh) / row.area, 1, 1e-5);
  Box bounds;
  for (const Vec3 vertex : mesh.vertices) bounds.add(vertex);
  const double tolerance = 1e-5 * length(row.bounds.size_m());
  EXPECT_LT(length(bounds.min_m - row.bounds.min_m), tolerance);
  EXPECT_LT(length(bounds.max_m - row.bounds.max_m), tolerance);
}

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    const char* named = std::getenv("BROADSIDE_MESH_CORPUS");
    if (named == nullptr || *named == '\0') GTEST_SKIP() << "BROADSIDE_MESH_CORPUS is not set";
    folder = named;
  }

  fs::path folder;
};

TEST_F(Corpus, EachFileLoadsWithItsFigures) {
  std::ifstream manifest(folder / "manifest.csv");
  std::string line;
  std::getline(manifest, line);
  int loaded = 0;
  while (std::getline(manifest, line)) {
    const Row row = parse_row(line);
    SCOPED_TRACE(row.file);
    if (row.file.filename() == "Box_Draco.glb" || row.file.extension() == ".ply") {
      EXPECT_THAT(refusal_of([&] { import_mesh(folder / row.file); }),
                  testing::ContainsRegex("(KHR_draco|PLY).*cannot be read; export"));
      continue;
    }
    TriangleMesh mesh = import_mesh(folder / row.file);
    // The figures are in the file's own axes.
    if (row.file.string().find("z_up") != std::string::npos) {
      for (Vec3& vertex : mesh.vertices) vertex = {vertex.x, -vertex.z, vertex.y};
    }
    expect_figures(mesh, row);
    ++loaded;
  }
  EXPECT_GT(loaded, 0);
}

TEST_F(Corpus, AZUpFbxComesOutLikeItsYUpTwin) {
  for (const char* name : {"blender/plates_{}_up.fbx", "ufbx/blender_340_{}_up_7400_binary.fbx"}) {
    const TriangleMesh y_up = import_mesh(folder / fmt::format(fmt::runtime(name), 'y'));
    const TriangleMesh z_up = import_mesh(folder / fmt::format(fmt::runtime(name), 'z'));
    EXPECT_EQ(names_of(y_up), names_of(z_up));
    ASSERT_EQ(y_up.vertices.size(), z_up.vertices.size());
    for (std::size_t index = 0; index < y_up.vertices.size(); ++index) {
      EXPECT_LT(length(y_up.vertices[index] - z_up.vertices[index]), 1e-4) << name;
    }
  }
}

TEST_F(Corpus, AnFbxWithAGeometricTransformAgreesWithItsObj) {
  const TriangleMesh fbx =
      import_mesh(folder / "ufbx/synthetic_geometric_transform_7500_ascii.fbx");
  const TriangleMesh obj = import_mesh(folder / "ufbx/synthetic_geometric_transform.obj");
  EXPECT_EQ(fbx.faces.size(), obj.faces.size());
  for (const Vec3 vertex_cm : obj.vertices) {
    const auto is_there = [&](Vec3 vertex_m) { return length(vertex_m * 100 - vertex_cm) < 1e-5; };
    EXPECT_TRUE(std::ranges::any_of(fbx.vertices, is_there));
  }
}

TEST_F(Corpus, EachExportOfOneSceneIsTheSameShip) {
  const ScratchDir dir;
  const std::map<std::string, std::pair<double, double>> thickness_mm_and_area_m2{
      {"belt_stbd", {305, 500}},
      {"belt_port", {150, 500}},
      {"deck", {50.8, 1500}},
      {"half_bulkhead", {305, 100}},
      {"turret_face", {400, 8}}};
  for (const std::string name : {"plates.obj", "plates_with_extras.glb", "plates_y_up.fbx",
                                 "plates_z_up.fbx", "plates_default_export.glb"}) {
    SCOPED_TRACE(name);
    const TomlTable ship =
        read_toml(dir.write("ship.toml",
                            fmt::format("mesh = '{}'\nexclude = ['hidden*']\n"
                                        "plates = {{ belt = 305, 'belt.001' = 150, turret = 400 }}",
                                        fs::absolute(folder / "blender" / name).string())),
                  {"mesh", "exclude", "plates"});
    const TriangleMesh mesh = read_ship_mesh(ship, {}, nullptr);
    const std::vector<Corners> corners = corners_of(mesh);
    std::map<std::string, double> areas_m2;
    Box bounds;
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const Surface& surface = mesh.surfaces[mesh.faces[index].surface];
      EXPECT_EQ(PlateTable(ship).plate_of(surface, {}).plate.thickness_mm,
                thickness_mm_and_area_m2.at(surface.object).first);
      areas_m2[surface.object] += length(area_vector(corners[index]));
      for (const Vec3 corner : corners[index]) bounds.add(corner);
    }
    // Blender's defaults leave out the modifier that mirrors the bulkhead.
    if (name == "plates_default_export.glb") areas_m2["half_bulkhead"] *= 2;
    for (const auto& [object, figures] : thickness_mm_and_area_m2) {
      EXPECT_NEAR(areas_m2[object], figures.second, 1e-3) << object;
    }
    EXPECT_LT(length(bounds.min_m - Vec3{-10, -2, -50}), 1e-4);
    EXPECT_LT(length(bounds.max_m - Vec3{10, 5, 50}), 1e-4);
  }
}

TEST_F(Corpus, BlendersCustomPropertiesGiveThicknesses) {
  const TriangleMesh mesh = import_mesh(folder / "blender/plates_with_extras.glb");
  EXPECT_EQ(mesh.faces.size(), 17);
  EXPECT_NEAR(area_of(mesh), 2608.5, 0.05);
  std::vector<std::optional<double>> thicknesses_mm(mesh.surfaces.size());
  std::ranges::transform(mesh.surfaces, thicknesses_mm.begin(), &Surface::thickness_mm);
  EXPECT_THAT(thicknesses_mm, testing::ElementsAre(305, 150.5, 50.8, 400, 305, 400));
}

}  // namespace
}  // namespace broadside::test
