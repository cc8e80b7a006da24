#include "armor_meshes/import/import_mesh.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/import/read_file.hpp"
#include "armor_meshes/import/readers.hpp"
#include "armor_meshes/import/text.hpp"

namespace broadside {
namespace {

struct Format {
  std::string_view extension;
  void (*read)(std::string bytes, MeshBuilder& builder);
};

constexpr std::array formats{Format{".glb", read_gltf}, Format{".gltf", read_gltf},
                             Format{".obj", read_obj}};

const Format& format_of(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  std::string known;
  for (const Format& format : formats) {
    if (format.extension == extension) return format;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", format.extension);
  }
  refuse_file(file, fmt::format("the extension {} names no mesh format that can be read; export "
                                "the mesh as one of {}",
                                in_quotes(extension), known));
}

}  // namespace

TriangleMesh import_mesh(const std::filesystem::path& file, const MeshLimits& limits) {
  const Format& format = format_of(file);
  std::string bytes = read_file(file, limits.bytes_max);
  if (bytes.empty()) refuse_file(file, "is empty; export it again");
  if (bytes.starts_with("version https://git-lfs")) {
    refuse_file(file, "is a Git LFS pointer, not the mesh itself; run `git lfs pull`");
  }
  MeshBuilder builder(file, limits);
  format.read(std::move(bytes), builder);
  return std::move(builder).finish();
}

}  // namespace broadside
