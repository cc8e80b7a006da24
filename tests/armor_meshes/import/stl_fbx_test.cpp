#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "tests/armor_meshes/import/fbx_fixtures.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<Corners> square{{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}},
                                  {{{0, 0, 0}, {1, 1, 0}, {0, 1, 0}}}};

std::string with_all(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

class Format : public testing::Test {
 protected:
  explicit Format(std::string name) : name_(std::move(name)) {}

  TriangleMesh load(std::string_view bytes, const MeshLimits& limits = {}) const {
    return import_mesh(dir.write(name_, bytes), limits);
  }
  std::string refusal(std::string_view bytes, const MeshLimits& limits = {}) const {
    return refusal_of([&] { load(bytes, limits); });
  }
  void expect_every_cut_refused(std::string_view bytes, std::size_t up_to) const {
    for (std::size_t size = 0; size < up_to; ++size) {
      EXPECT_THAT(refusal(bytes.substr(0, size)), HasSubstr(name_)) << size;
    }
  }

  const ScratchDir dir;

 private:
  std::string name_;
};

struct Stl : Format {
  Stl() : Format("HULL.STL") {}

  const std::string text = text_stl("belt", square);
};

TEST_F(Stl, EveryWayOfWritingGivesTheSameMesh) {
  for (const std::string& bytes :
       {text, "\xef\xbb\xbf\n " + text, as_utf16(text), with_all(text, "\n", "\r\n"),
        with_all(text, " ", "\t"), with_all(text, " 1", " 1,0"),
        with_all(text, " 1", " +1.000E+000"), with_all(text, "vertex", "VERTEX"),
        with_all(text, "normal 0 0 0", "normal -1.#IND nan inf"),
        with_all(text, " normal 0 0 0", ""), with_all(text, "\n ", " "),
        with(text, "endsolid belt\n", "endsolid"), binary_stl("made by a tool", square),
        binary_stl("solid belt\nfacet normal", square), binary_stl("BLENDER", square)}) {
    EXPECT_EQ(corners_of(load(bytes)), square) << bytes;
  }
}

TEST_F(Stl, EachSolidIsAnObject) {
  EXPECT_THAT(names_of(load(text_stl("port belt", {square[0]}) + text_stl("empty", {}) +
                            text_stl("", {square[1]}))),
              ElementsAre("port belt/", "/"));
}

TEST_F(Stl, RefusalsNameTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {with(text, "vertex 1 0 0", "vertex 1 0"), "STL:6: \"vertex\" is not a number"},
      {with(text, "vertex 1 0 0", "vertex 1 0 0 1"), R"(STL:5: STL has "vertex" here, not "1")"},
      {with(text, "vertex 1 0 0", "vertex nan 0 0"), "STL:5: a coordinate is infinite"},
      {with(text, "vertex 1 0 0", "vertex 1,250 0.5 0"), "STL:5: a comma here"},
      {with(text, "endloop", "vertex 2 2 2 endloop"), "STL:7: a facet has 3 corners"},
      {text + "facet", R"(STL:17: STL has "solid" here)"},
      {with_all(text, "\n", " "), "STL:1: a solid's name must end its line"},
      {text_stl("", {}), "has no faces"},
      {binary_stl("", {}), "has no faces"},
      {binary_stl("", {square[0], {{{0, 0, NAN}, {}, {}}}}), "triangle 2 has a coordinate"},
  };
  for (const auto& [bytes, message] : cases) EXPECT_THAT(refusal(bytes), HasSubstr(message));
}

TEST_F(Stl, ACountThatLiesIsRefused) {
  for (const std::uint32_t count : {0U, 1U, 3U, 0xffffffffU}) {
    EXPECT_THAT(refusal(binary_stl("solid", square).replace(80, 4, bytes_of<unsigned>({count}))),
                AllOf(HasSubstr(fmt::format("counts {} triangles", count)), HasSubstr("has 184")));
  }
}

TEST_F(Stl, RefusesAFileCutAnywhere) {
  expect_every_cut_refused(text, text.find("endsolid") + 8);
  expect_every_cut_refused(binary_stl("solid", square), 184);
}

TEST_F(Stl, HoldsToTheLimit) {
  for (const std::string& bytes : {text, binary_stl("", square)}) {
    EXPECT_EQ(refusal(bytes, {.triangles_max = 2}), nothing_refused);
    EXPECT_THAT(refusal(bytes, {.triangles_max = 1}), HasSubstr("the limit of 1;"));
  }
}

TEST_F(Stl, AnotherFormatIsRefusedByName) {
  EXPECT_THAT(refusal("ply\nformat ascii 1.0\n"), HasSubstr("is in the PLY format"));
  EXPECT_THAT(refusal(Scene{}.glb()), HasSubstr("is GLB, not STL; end its name in .glb"));
  EXPECT_THAT(refusal_of([&] { import_mesh(dir.write("hull.Blend", "BLENDER")); }),
              AllOf(HasSubstr("the Blender format"), HasSubstr("export the mesh as .glb")));
}

struct Fbx : Format {
  Fbx() : Format("hull.fbx") {}

  // Every encoding must agree.
  TriangleMesh load_all(const FbxScene& scene) const {
    TriangleMesh mesh = load(scene.binary());
    for (const std::string& bytes : {scene.binary(7700), scene.text()}) {
      EXPECT_EQ(corners_of(load(bytes)), corners_of(mesh));
      EXPECT_EQ(names_of(load(bytes)), names_of(mesh));
    }
    return mesh;
  }

  void expect_refused(const FbxScene& scene, const std::string& message,
                      const MeshLimits& limits = {}) const {
    EXPECT_THAT(refusal(scene.binary(), limits), HasSubstr(message));
    EXPECT_THAT(refusal(scene.text(), limits), HasSubstr(message));
  }

  static FbxScene with_child(const std::vector<FbxNode>& parent, const std::vector<FbxNode>& child,
                             int inherit_type = 1) {
    FbxScene scene(parent);
    scene.add_model(4, "child", 1, child, inherit_type);
    scene.link(2, 4);
    scene.link(3, 4);
    return scene;
  }
};

TEST_F(Fbx, ReadsTextAndBinary) {
  const TriangleMesh mesh = load_all(FbxScene());
  EXPECT_EQ(corners_of(mesh), square);
  EXPECT_THAT(names_of(mesh), ElementsAre("plate/belt", "plate/belt"));
  const std::string text = FbxScene().text();
  for (const std::string& bytes : {as_utf16(text), "\xef\xbb\xbf" + with_all(text, "\n", "\r\n")}) {
    EXPECT_EQ(corners_of(load(bytes)), square);
  }
}

TEST_F(Fbx, TheFilesUnitsAndAxesAreApplied) {
  FbxScene scene;
  scene.settings = {fbx_property("UnitScaleFactor", {1.0}), fbx_property("UpAxis", {2}),
                    fbx_property("FrontAxis", {1}), fbx_property("FrontAxisSign", {-1})};
  scene.vertices = {1600, 0, 0, 0, 0, 700, 0, -13000, 0};
  scene.corners = {0, 1, ~2};
  EXPECT_THAT(corners_of(load_all(scene)),
              ElementsAre(Corners{{{16, 0, 0}, {0, 7, 0}, {0, 0, 130}}}));
}

TEST_F(Fbx, MaterialsThatLookAlikeStayApart) {
  FbxScene scene;
  scene.add_material(4, "deck é", 1);
  scene.corners = {0, 1, ~2, 0, 2, ~3};
  scene.materials = {0, 1};
  EXPECT_THAT(names_of(load_all(scene)), ElementsAre("plate/belt", "plate/deck é"));
  scene.links.resize(2);
  EXPECT_THAT(names_of(load_all(scene)), ElementsAre("plate/", "plate/"));
}

TEST_F(Fbx, ANameThatIsNotUtf8IsRefused) {
  FbxScene scene;
  scene.add_material(4, "deck \xe9", 1);
  scene.corners = {0, 1, ~2, 0, 2, ~3};
  scene.materials = {0, 1};
  EXPECT_THAT(refusal_of([&] { load_all(scene); }), HasSubstr(R"("deck \xe9" is not valid UTF-8)"));
}

TEST_F(Fbx, AMirroredInstanceStillFacesOutward) {
  const TriangleMesh mesh = load_all(with_child({}, {fbx_property("Lcl Scaling", {1., 1., -1.})}));
  EXPECT_EQ(area_vector(corners_of(mesh).at(0)), (Vec3{0, 0, 0.5}));
  EXPECT_EQ(area_vector(corners_of(mesh).at(2)), (Vec3{0, 0, -0.5}));
}

TEST_F(Fbx, PivotsAndGeometricOffsetsPlaceAnObjectAndKeepItsName) {
  const TriangleMesh mesh = load_all(with_child(
      {fbx_property("GeometricTranslation", {0., 0., 5.})},
      {fbx_property("ScalingPivot", {1., 0., 0.}), fbx_property("Lcl Scaling", {3., 3., 3.})}));
  EXPECT_THAT(names_of(mesh), ElementsAre("plate/belt", "plate/belt", "child/belt", "child/belt"));
  EXPECT_EQ(corners_of(mesh).at(0)[0], (Vec3{0, 0, 5}));
  EXPECT_EQ(corners_of(mesh).at(2)[0], (Vec3{-2, 0, 0}));
}

// Rodrigues' formula, about each axis of `order` in turn.
Vec3 rotated(Vec3 point, Vec3 angles_deg, std::string_view order = "xyz") {
  for (const char name : order) {
    const Vec3 axis{name == 'x' ? 1. : 0., name == 'y' ? 1. : 0., name == 'z' ? 1. : 0.};
    const double angle_rad = dot(axis, angles_deg) * std::numbers::pi / 180;
    point = point * std::cos(angle_rad) + cross(axis, point) * std::sin(angle_rad) +
            axis * dot(axis, point) * (1 - std::cos(angle_rad));
  }
  return point;
}

TEST_F(Fbx, TheRotationOrderAndPreAndPostRotationsApplyOnlyWhereFbxSays) {
  const std::vector<std::string> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  for (int order = 0; order < 6; ++order) {
    for (const auto& [active, limit_only] : {std::pair{1, 0}, {0, 0}, {1, 1}}) {
      const TriangleMesh mesh = load_all(with_child(
          {fbx_property("RotationOrder", {order}), fbx_property("RotationActive", {active}),
           fbx_property("RotationSpaceForLimitOnly", {limit_only}),
           fbx_property("Lcl Rotation", {10., 20., 30.}),
           fbx_property("PreRotation", {5., 50., 15.}),
           fbx_property("PostRotation", {70., 25., 35.}),
           fbx_property("RotationPivot", {1., 2., 3.}),
           fbx_property("RotationOffset", {0., 4., 0.}),
           fbx_property("ScalingOffset", {0., 0., 7.}),
           fbx_property("GeometricRotation", {20., 40., 60.})},
          {}));
      const bool applies = active == 1 && limit_only == 0;
      const auto placed = [&](Vec3 point) {
        point = point + Vec3{0, 0, 7} - Vec3{1, 2, 3};
        if (applies) point = rotated(point, {-70, -25, -35}, "zyx");
        point = rotated(point, {10, 20, 30}, applies ? orders[order] : "xyz");
        if (applies) point = rotated(point, {5, 50, 15});
        return point + Vec3{1, 6, 3};
      };
      SCOPED_TRACE(testing::Message() << order << ' ' << active << ' ' << limit_only);
      const std::vector<Corners> faces = corners_of(mesh);
      EXPECT_LT(length(faces.at(0)[2] - placed(rotated({1, 1, 0}, {20, 40, 60}))), 1e-12);
      EXPECT_LT(length(faces.at(2)[2] - placed({1, 1, 0})), 1e-12);
    }
  }
  expect_refused(
      FbxScene({fbx_property("RotationOrder", {6}), fbx_property("Lcl Rotation", {1., 2., 3.})}),
      "\"plate\" has a spheric or unknown RotationOrder");
}

TEST_F(Fbx, AModelTakesThePropertiesOfTheTemplate) {
  const FbxNode properties{"Properties70", {}, {fbx_property("RotationActive", {0})}};
  const std::string definitions =
      FbxText::of({"Definitions",
                   {},
                   {{"ObjectType", {"Model"}, {{"PropertyTemplate", {"FbxNode"}, {properties}}}}}});
  const std::string text = FbxScene({fbx_property("PreRotation", {0., 0., 90.})}).text();
  EXPECT_NE(corners_of(load(text)), square);
  EXPECT_EQ(corners_of(load(with(text, "Objects:", definitions + "Objects:"))), square);
}

TEST_F(Fbx, SiblingsOfOneNameKeepTheirOwnPlaces) {
  FbxScene scene;
  for (const int id : {9, 5, 7}) {
    scene.add_model(id, "twin", 0, {fbx_property("Lcl Translation", {0., 0., 1. * id})});
    if (id == 5) continue;
    scene.link(2, id);
    scene.link(3, id);
  }
  const std::vector<Corners> faces = corners_of(load_all(scene));
  ASSERT_EQ(faces.size(), 6);
  EXPECT_EQ(faces[2][0].z, 9);
  EXPECT_EQ(faces[4][0].z, 7);
}

TEST_F(Fbx, ThicknessComesFromTheObjectAndThenTheMaterial) {
  FbxScene scene = with_child(
      {fbx_property("thickness_mm", {307.}), fbx_property("solid", {1}),
       fbx_property("armor", {"face_hardened"}), fbx_property("detailed_quality", {0.9})},
      {});
  EXPECT_EQ(load_all(scene).surfaces.at(1).thickness_mm, std::nullopt);
  scene.objects.at(1).children.push_back(
      {"Properties70", {}, {fbx_property("thickness_mm", {38})}});
  EXPECT_THAT(load_all(scene).surfaces,
              ElementsAre(Surface{"plate", "belt", 307, 1, true, "face_hardened", 0.9},
                          Surface{"child", "belt", 38, 1, false, "", std::nullopt}));
}

TEST_F(Fbx, RefusesWhatItWouldMisread) {
  FbxScene scene = with_child({}, {});
  scene.links.pop_back();
  scene.add_material(5, "deck", 4);
  expect_refused(scene, R"("plate" and "child" share a mesh but not its materials)");

  const FbxNode uneven = fbx_property("Lcl Scaling", {1., 2., 1.});
  expect_refused(with_child({uneven}, {fbx_property("Lcl Rotation", {0., 0., 45.})}, 0), "freeze");
  expect_refused(with_child({uneven}, {}, 2), "freeze");
  EXPECT_EQ(area_of(load_all(with_child({uneven}, {}, 0))), 4);

  const auto with_object = [](const std::string& kind, const char* type, const FbxNode& inner) {
    FbxScene more;
    more.objects.push_back({kind, {std::int64_t{9}, kind + "::a", type}, {inner}});
    return more;
  };
  expect_refused(with_object("Deformer", "Skin", {"Version", {101}}), "a skin");
  expect_refused(with_object("Deformer", "BlendShapeChannel", {"DeformPercent", {50.}}),
                 "shape keys");
  expect_refused(with_object("Geometry", "NurbsSurface", {"Version", {100}}), "NURBS");
  EXPECT_THAT(refusal(FbxScene().text(6100)), HasSubstr("older than FBX 2011"));
}

TEST_F(Fbx, RefusesAFileThatContradictsItself) {
  FbxScene scene;
  scene.corners = {0, 1, 2, ~4};
  expect_refused(scene, "damaged");
  scene.corners = {0, 1, 2, 3};
  expect_refused(scene, "damaged");
  scene.corners = {0, 2, 1, ~3};
  expect_refused(scene, "object \"plate\" has a face whose outline crosses itself");

  scene = with_child({}, {});
  scene.link(1, 4);
  expect_refused(scene, "object \"plate\" has two parents");
  scene.links.erase(scene.links.begin());
  expect_refused(scene, "is its own ancestor");

  scene = FbxScene();
  scene.settings = {fbx_property("UpAxis", {0})};
  expect_refused(scene, "its three axes are not distinct");
  scene.settings = {fbx_property("UnitScaleFactor", {0.0})};
  expect_refused(scene, "its unit scale is not a positive number");
}

TEST_F(Fbx, RefusesDamagedLayers) {
  const std::string text = FbxScene().text();
  EXPECT_THAT(refusal(with(text, "Layer: 0", "Layer:")), HasSubstr("in place of a number"));
  EXPECT_THAT(refusal(with(text, "Material: 0", "Material:")), HasSubstr("in place of a number"));
  EXPECT_THAT(refusal(with(text, "TypedIndex: 0", "TypedIndex: -9")), HasSubstr("is negative"));

  FbxScene scene;
  scene.add_material(4, "deck", 1);
  scene.corners = {0, 1, ~2, 0, 2, ~3};
  expect_refused(scene, "more faces than its list of their materials");
}

TEST_F(Fbx, ACountThatLiesIsRefused) {
  const std::string packed = 'i' + FbxBinary::word(4);
  for (const int count : {3, 5, 100'000'000}) {
    EXPECT_THAT(refusal(with(FbxScene().text(), "*4", fmt::format("*{}", count))),
                HasSubstr("not as long as it says"));
    EXPECT_THAT(refusal(with(FbxScene().binary(), packed, 'i' + FbxBinary::word(count))),
                HasSubstr("not as long as it says"));
  }
}

TEST_F(Fbx, RefusesAFileCutAnywhere) {
  expect_every_cut_refused(FbxScene().binary(), FbxScene().binary().size());
  expect_every_cut_refused(FbxScene().text(), FbxScene().text().rfind('}') + 1);
}

TEST_F(Fbx, HoldsToTheLimits) {
  EXPECT_EQ(refusal(with_child({}, {}).binary(), {.triangles_max = 4}), nothing_refused);
  expect_refused(with_child({}, {}), "the limit of 3;", {.triangles_max = 3});

  FbxScene scene;
  scene.materials.resize(100'000);
  EXPECT_THAT(refusal(scene.binary(), {.bytes_max = 100'000}), HasSubstr("arrays unpack to more"));

  scene = FbxScene();
  for (int id = 10; id < 300; ++id) scene.add_model(id, "link", id == 10 ? 0 : id - 1);
  expect_refused(scene, "more than the limit of 256");

  scene = FbxScene();
  for (int depth = 0; depth < 40; ++depth) scene.settings = {{"A", {}, scene.settings}};
  expect_refused(scene, "nested deeper than the limit of 32");
}

}  // namespace
}  // namespace broadside::test
