#include "armor_meshes/import/mesh_builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/import/triangulate.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

// With this many triangles, three vertices for each still fit 32-bit indices.
constexpr std::uint64_t triangles_ceiling = 1'000'000'000;

// A name is copied into every surface and event that it is part of.
constexpr std::size_t name_bytes_max = 1000;

// Loose points and lines have vertices too, which should not trip a low limit on triangles.
constexpr std::uint64_t spare_vertices = 65'536;

}  // namespace

void drop_unused_vertices(TriangleMesh& mesh) {
  std::vector<bool> used(mesh.vertices.size());
  for (const Face& face : mesh.faces) {
    for (const std::uint32_t corner : face.corners) used[corner] = true;
  }
  std::vector<std::uint32_t> moved_to(used.size());
  std::uint32_t kept = 0;
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (!used[index]) continue;
    mesh.vertices[kept] = mesh.vertices[index];
    moved_to[index] = kept++;
  }
  mesh.vertices.resize(kept);
  for (Face& face : mesh.faces) {
    for (std::uint32_t& corner : face.corners) corner = moved_to[corner];
  }
}

void refuse_damaged(const std::filesystem::path& file, std::string_view problem) {
  refuse_file(file, fmt::format("{}; the file is damaged, so export it again", problem));
}

MeshBuilder::MeshBuilder(std::filesystem::path file, const MeshLimits& limits,
                         std::string_view attribute)
    : file_(std::move(file)), limits_(limits), wanted_attribute_(attribute) {
  limits_.triangles_max = std::min(limits_.triangles_max, triangles_ceiling);
}

void MeshBuilder::check_triangles(std::uint64_t count) const {
  if (count > limits_.triangles_max - triangles_reserved_) {
    refuse_file(file_, fmt::format("has more triangles than the limit of {}; export a simpler "
                                   "mesh, with only the armor in it",
                                   limits_.triangles_max));
  }
}

void MeshBuilder::reserve_triangles(std::uint64_t count) {
  check_triangles(count);
  triangles_reserved_ += count;
}

void MeshBuilder::check_name(std::string_view name) const {
  if (name.size() <= name_bytes_max) return;
  refuse_file(file_, fmt::format("the name {} is longer than the limit of {} bytes; shorten it",
                                 in_quotes(name), name_bytes_max));
}

std::vector<NodeRoles> MeshBuilder::add_scene(std::span<const SceneNode> nodes) {
  has_scene_ = true;
  return find_rig(nodes, mesh_);
}

void MeshBuilder::add_attribute(std::string_view name) {
  constexpr std::size_t listed_max = 8;
  std::vector<std::string>& listed = mesh_.attributes;
  if (listed.size() < listed_max && std::ranges::count(listed, name) == 0)
    listed.emplace_back(name);
}

std::uint32_t MeshBuilder::surface(const Surface& wanted) {
  for (const std::string* name : {&wanted.object, &wanted.material}) {
    check_name(*name);
    if (is_valid_utf8(*name)) continue;
    refuse_file(file_, fmt::format("the name {} is not valid UTF-8; save the file as UTF-8, or "
                                   "rename the object or material and export again",
                                   in_quotes(*name)));
  }
  Surface named = wanted;
  named.object = composed(wanted.object);
  named.material = composed(wanted.material);
  const auto [entry, is_new] =
      surfaces_.try_emplace(named, static_cast<std::uint32_t>(mesh_.surfaces.size()));
  if (is_new) mesh_.surfaces.push_back(std::move(named));
  return entry->second;
}

bool MeshBuilder::add_vertex(Vec3 point) {
  const auto in_range = [](double value) { return std::abs(value) <= coordinate_max; };
  if (!in_range(point.x) || !in_range(point.y) || !in_range(point.z)) return false;
  if (mesh_.vertices.size() >= 3 * limits_.triangles_max + spare_vertices) {
    refuse_file(file_, fmt::format("has more vertices than the limit of {} triangles allows; "
                                   "export a simpler mesh, with only the armor in it",
                                   limits_.triangles_max));
  }
  // Adding zero turns -0 into 0, so that equal points have equal bits.
  mesh_.vertices.push_back(point + Vec3{});
  return true;
}

bool MeshBuilder::add_polygon(std::span<const std::uint32_t> corners, std::uint32_t surface) {
  if (corners.size() == 3) {
    add_face({{corners[0], corners[1], corners[2]}, surface});
    return true;
  }
  std::vector<Vec3> outline;
  outline.reserve(corners.size());
  for (const std::uint32_t corner : corners) outline.push_back(mesh_.vertices[corner]);
  const auto triangles = triangulate(outline);
  if (!triangles) return false;
  for (const auto& [a, b, c] : *triangles)
    add_face({{corners[a], corners[b], corners[c]}, surface});
  return true;
}

TriangleMesh MeshBuilder::finish() && {
  if (mesh_.faces.empty()) {
    refuse_file(file_, "has no faces; check that it is whole, and that the export included meshes");
  }
  drop_unused_vertices(mesh_);
  if (!has_scene_) find_rig_by_names(mesh_);
  return std::move(mesh_);
}

}  // namespace broadside
