// write_seeds DIR: writes the files that each fuzzer starts from into DIR/NAME.

#include <filesystem>
#include <fstream>

#include "tests/armor_meshes/import/fbx_fixtures.hpp"
#include "tests/armor_meshes/import/fixtures.hpp"

namespace broadside::test {
namespace {

using Seeds = std::vector<std::string>;

Seeds obj_seeds() {
  const std::string deck = polygon_obj("deck", "steel #2", notched_deck);
  return {deck, as_utf16(deck),
          "\xef\xbb\xbfg b\xe9lt\r\nv 0 0 0\r\nv 2,5 0 0 1\r\nv 0 1e1 \\\r\n 0 # a\r\nvn 0 0 1\r\n"
          "f 1/1/1 2//1 3/1\r\n",
          "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nv 3 3 0\nv 3 6 0\nv 6 6 0\nv 6 3 0\nv 5 0 1\n"
          "f 1 9 2 3 4 1 5 6 7 8 5\n"};
}

Seeds stl_seeds() {
  const std::vector<Corners> triangle{{{{0, 0, 0}, {2.5, 0, 0}, {0, 1, -1}}}};
  const std::string text = text_stl("belt", triangle);
  return {text + text_stl("", triangle), as_utf16(text), binary_stl("solid belt", triangle)};
}

Seeds gltf_seeds() {
  const std::string_view embedded =
      "data:application/octet-stream;base64,"
      "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAgD8AAAAAAAAAAAAAgD8AAAAAAAECAAID";
  const Scene nested{.nodes = R"({"children": [1], "scale": [-1, 2, 1], "rotation": [0, 1, 0, 1]},
                  {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 5,6,7,1],
                   "extras": {"thickness_mm": 50.8}})",
                     .primitives = R"({"attributes": {"POSITION": 0}, "mode": 5})",
                     .position_view = R"(, "byteStride": 12)"};
  const Scene sparse{.positions = R"("componentType": 5126, "count": 4, "sparse": {"count": 3,
      "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}})"};
  // The same sparse accessor, as gltf_fuzzer.cpp takes its fields.
  const std::string fields = bytes_of<std::uint8_t>(
      {0, 0, 48, 0, 0, 48, 6, 0, 0, 0, 0, 0, 0, 6, 0, 1, 0, 4, 1, 3, 2, 0, 1, 1, 0});
  return {Scene{}.glb(), nested.json(embedded), sparse.json(embedded), fields + sparse.buffer()};
}

Seeds fbx_seeds() {
  FbxScene scene;
  scene.add_model(4, "child", 1, {fbx_property("Lcl Rotation", {0.0, 90.0, 0.0})});
  scene.link(2, 4);
  scene.link(3, 4);
  return {scene.text(), scene.binary(7400), scene.binary(7500)};
}

Seeds framing_seeds() { return {"\2\12\3one\x80\1" + std::string(128, '.')}; }

// A hello, and an empty message of each other kind.
Seeds message_seeds() {
  Seeds seeds{"\12\6\10\1\22\2hi"};
  for (int field = 2; field < 16; ++field) seeds.push_back({static_cast<char>(field << 3 | 2), 0});
  return seeds;
}

Seeds token_seeds() {
  const std::string start = R"({"alg":"HS256"})"
                            "\n"
                            R"({"sub":"p","exp":2000,)";
  return {
      start + R"("nbf":1e3,"role":"director","rights":["play","spectate"],"match_id":7})",
      start + R"("name":"T\u014dg\u014d","match_key":"k","team":2.0,"ship_class":"s","own":null})"};
}

void write(const std::filesystem::path& dir, const Seeds& seeds) {
  std::filesystem::create_directories(dir);
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    std::ofstream(dir / fmt::format("seed-{}", index), std::ios::binary) << seeds[index];
  }
}

}  // namespace
}  // namespace broadside::test

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) {
  using namespace broadside::test;
  if (argc != 2) return 2;
  const std::filesystem::path dir = argv[1];
  write(dir / "obj", obj_seeds());
  write(dir / "stl", stl_seeds());
  write(dir / "fbx", fbx_seeds());
  write(dir / "gltf", gltf_seeds());
  write(dir / "framing", framing_seeds());
  write(dir / "message", message_seeds());
  write(dir / "token", token_seeds());
}
