// The real program, with too little memory to hold what these files claim.

#include <cstdlib>

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "common/read_file.hpp"
#include "tests/armor_meshes/import/fbx_fixtures.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  all.reserve(text.size() * times);
  while (times-- > 0) all += text;
  return all;
}

class UnderAMemoryCap : public testing::Test {
 protected:
  void SetUp() override {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "Sanitizers reserve terabytes of address space";
#endif
  }

  // With a size, the file is padded by a hole that takes no room on the disk.
  std::string refusal(const std::string& name, std::string_view bytes, std::size_t size = 0) const {
    dir.write("ship.toml", fmt::format("mesh = '{}'\nplates.'*' = 1", name));
    dir.write("shot.toml", "[[ship]]\nclass = 'ship.toml'");
    std::filesystem::resize_file(dir.write(name, bytes), std::max(size, bytes.size()));
    const std::string command =
        fmt::format("cd '{}' && ulimit -v 500000 && '{}' run shot.toml 2>messages",
                    dir.path().string(), BROADSIDE_PROGRAM);
    const int status = std::system(command.c_str());
    EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 2) << name;
    return read_file(dir.path() / "messages", 10'000);
  }

  const ScratchDir dir;
};

TEST_F(UnderAMemoryCap, AFileThatIsTooLargeIsRefused) {
  for (const char* name : {"a.glb", "a.gltf", "a.obj", "a.stl", "a.fbx"}) {
    EXPECT_THAT(refusal(name, "", 512'000'001), HasSubstr("the limit is 512000000"));
  }
  std::filesystem::resize_file(dir.write("a.bin", ""), 512'000'000);
  EXPECT_THAT(refusal("a.gltf", Scene{}.json("a.bin")), HasSubstr("over the limit"));
  EXPECT_THAT(refusal("ship.toml", "", 1'000'001), HasSubstr("the limit is 1000000"));
}

TEST_F(UnderAMemoryCap, TooManyTrianglesAreRefused) {
  constexpr std::uint32_t count = 5'000'001;
  const auto too_many = HasSubstr("more triangles than the limit of 5000000");
  EXPECT_THAT(refusal("a.obj", repeated("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", count)), too_many);
  EXPECT_THAT(refusal("a.obj", "v 0 0 0\nf 1 1" + repeated(" 1", count)), too_many);
  EXPECT_THAT(refusal("a.stl", std::string(80, ' ') + bytes_of<unsigned>({count}), 84 + 50 * count),
              too_many);
  EXPECT_THAT(refusal("a.stl", "solid\n" + repeated("endfacet\n", count)), too_many);

  Scene gltf{.rest = R"("extras": 0)", .nodes = repeated(R"({"mesh": 0},)", 5000) + "{}"};
  gltf.index_bytes.resize(3003);
  gltf.indices = with(gltf.indices, ": 6", ": 3003");
  EXPECT_THAT(refusal("a.glb", gltf.glb()), too_many);

  FbxScene fbx;
  fbx.corners.resize(count + 4);
  EXPECT_THAT(refusal("a.fbx", fbx.binary()), too_many);
  EXPECT_THAT(refusal("a.fbx", fbx.text()), too_many);
}

TEST_F(UnderAMemoryCap, AHeaderThatLiesIsRefused) {
  const std::string huge = bytes_of<std::uint32_t>({0xfffffff0});
  EXPECT_THAT(refusal("a.stl", binary_stl("", {{}}).replace(80, 4, huge)), HasSubstr("cut off"));
  EXPECT_THAT(refusal("a.obj", "v 0 0 0\nf 1 1 4000000000\n"), HasSubstr("no vertex 4000000000"));

  for (const std::size_t at : {8, 12}) {
    EXPECT_THAT(refusal("a.glb", Scene{}.glb().replace(at, 4, huge)), HasSubstr("cut off"));
  }
  const Scene counted{.positions = with(Scene{}.positions, ": 4", ": 2000000000")};
  EXPECT_THAT(refusal("a.glb", counted.glb()), HasSubstr("runs past the end"));
  const std::string embedded = Scene{}.json("data:application/octet-stream;base64,AAAA");
  EXPECT_THAT(refusal("a.gltf", with(embedded, ": 54", ": 2000000000")), HasSubstr("byteLength"));

  const std::string fbx = FbxScene().binary();
  EXPECT_THAT(refusal("a.fbx", with(fbx, 'i' + FbxBinary::word(4), 'i' + huge)),
              HasSubstr("the limit of 512000000"));
  EXPECT_THAT(refusal("a.fbx", with(fbx, 'i' + FbxBinary::word(4), 'i' + FbxBinary::word(1e8))),
              HasSubstr("not as long as it says"));
  EXPECT_THAT(refusal("a.fbx", with(FbxScene().text(), "*12", "*3000000000")),
              HasSubstr("not as long as it says"));
}

TEST_F(UnderAMemoryCap, EndlessNestingIsRefused) {
  const std::string brackets = repeated("[", 60'000'000);
  EXPECT_THAT(refusal("ship.toml", "a = " + brackets.substr(0, 900'000)),
              HasSubstr("the limit of 32"));
  EXPECT_THAT(refusal("a.gltf", R"({"extras": )" + brackets), HasSubstr("the limit of 10000000"));
  EXPECT_THAT(refusal("a.fbx", repeated("A: {", 1'000'000)), HasSubstr("the limit of 32"));
}

}  // namespace
}  // namespace broadside::test
