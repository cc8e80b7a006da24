#include "armor_meshes/import/import_mesh.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/import/readers.hpp"
#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

struct Format {
  std::string_view name;
  std::string_view extension;
  std::string_view signature;  // The magic bytes at the start of its files, if it has any.
  void (*read)(std::string bytes, MeshBuilder& builder) = nullptr;
};

// Unsupported formats are listed too, so that the error can name them.
constexpr auto formats = std::to_array<Format>({
    {"GLB", ".glb", "glTF", read_gltf},
    {"glTF", ".gltf", "", read_gltf},
    {"OBJ", ".obj", "", read_obj},
    {"STL", ".stl", "solid ", read_stl},
    {"FBX", ".fbx", "Kaydara FBX", read_fbx},
    {"PLY", ".ply", "ply"},
    {"Blender", ".blend", "BLENDER"},
    {"Collada", ".dae"},
    {"3D Studio", ".3ds"},
    {"3ds Max", ".max"},
    {"Maya", ".ma", "//Maya"},
    {"Maya", ".mb"},
    {"3MF", ".3mf"},
    {"USD", ".usd"},
    {"USD", ".usda", "#usda"},
    {"USD", ".usdc", "PXR-USDC"},
    {"USD", ".usdz"},
    {"Alembic", ".abc", "Ogawa"},
    {"STEP", ".step", "ISO-10303"},
    {"STEP", ".stp"},
    {"SketchUp", ".skp"},
    {"Rhino", ".3dm", "3D Geometry File"},
});

constexpr std::string_view export_hint =
    "export the mesh as .glb (in Blender: File > Export > glTF 2.0), .gltf, .obj, .stl or .fbx";

[[noreturn]] void refuse_format(const std::filesystem::path& file, const Format& format) {
  refuse_file(
      file, fmt::format("is in the {} format, which cannot be read; {}", format.name, export_hint));
}

const Format& format_of(const std::filesystem::path& file) {
  const std::string extension = lowered(file.extension().string());
  const auto* format = std::ranges::find(formats, extension, &Format::extension);
  if (format == formats.end()) {
    refuse_file(file, fmt::format("the extension {} names no mesh format that can be read; {}",
                                  in_quotes(extension), export_hint));
  }
  if (format->read == nullptr) refuse_format(file, *format);
  return *format;
}

// This runs only after a reader has failed, since a binary STL file may begin with anything.
void refuse_if_misnamed(const std::filesystem::path& file, std::string_view start,
                        const Format& named) {
  for (const Format& format : formats) {
    if (format.signature.empty() || !start.starts_with(format.signature)) continue;
    if (format.read == named.read) return;
    if (format.read == nullptr) refuse_format(file, format);
    refuse_file(file, fmt::format("is {}, not {}; end its name in {}", format.name, named.name,
                                  format.extension));
  }
}

}  // namespace

TriangleMesh import_mesh(const std::filesystem::path& file, const MeshLimits& limits,
                         std::string_view attribute) {
  const Format& format = format_of(file);
  std::string bytes = read_file(file, limits.bytes_max);
  if (bytes.empty()) refuse_file(file, "is empty; export it again");
  if (bytes.starts_with("version https://git-lfs")) {
    refuse_file(file, "is a Git LFS pointer, not the mesh itself; run `git lfs pull`");
  }
  MeshBuilder builder(file, limits, attribute);
  const std::string start = bytes.substr(0, 32);
  try {
    format.read(std::move(bytes), builder);
  } catch (const InputError&) {
    refuse_if_misnamed(file, start, format);
    throw;
  }
  return std::move(builder).finish();
}

}  // namespace broadside
