// Files from real tools, which are not ours to bundle. BROADSIDE_MESH_CORPUS names a folder of them
// with a manifest.csv: file, what it exercises, triangles, area, then the least and greatest
// corner.

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <gmock/gmock.h>

#include "armor_meshes/box.hpp"
#include "tests/armor_meshes/import/measures.hpp"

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
    const fs::path extension = row.file.extension();
    if (extension != ".obj" && extension != ".gltf" && extension != ".glb") continue;
    if (row.file.filename() == "Box_Draco.glb") {
      EXPECT_THAT(refusal_from([&] { import_mesh(folder / row.file); }),
                  testing::HasSubstr("Draco compression off"));
      continue;
    }
    expect_figures(import_mesh(folder / row.file), row);
    ++loaded;
  }
  EXPECT_GT(loaded, 0);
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
