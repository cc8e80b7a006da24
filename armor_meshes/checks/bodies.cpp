#include "armor_meshes/checks/bodies.hpp"

namespace broadside {
namespace {

std::vector<std::uint32_t> find_sheets(const ExactMesh& mesh, const Topology& topology) {
  DisjointSets groups(mesh.size());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> plates_and_faces;
  topology.for_each_edge([&](std::span<const Side> sides) {
    plates_and_faces.clear();
    for (const Side& side : sides)
      plates_and_faces.emplace_back(mesh.triangle(side.face).plate, side.face);
    std::ranges::sort(plates_and_faces);
    for (std::size_t i = 1; i < plates_and_faces.size(); ++i) {
      const auto [plate, face] = plates_and_faces[i - 1];
      if (plate == plates_and_faces[i].first) groups.join(face, plates_and_faces[i].second);
    }
  });
  std::vector<std::uint32_t> sheets(mesh.size());
  for (std::uint32_t face = 0; face < sheets.size(); ++face) sheets[face] = groups.root(face);
  return sheets;
}

}  // namespace

Bodies::Bodies(const ExactMesh& mesh, const Topology& topology)
    : sheets_(find_sheets(mesh, topology)), is_open_(mesh.size()) {
  DisjointSets groups(mesh.size());
  topology.for_each_rim([this](std::uint32_t face) { return sheet_of(face); },
                        [&](std::span<const std::uint32_t> open) {
                          if (open.size() == 2) groups.join(open[0], open[1]);
                        });
  bodies_.reserve(sheets_.size());
  for (const std::uint32_t sheet : sheets_) bodies_.push_back(groups.root(sheet));
  topology.for_each_rim([this](std::uint32_t face) { return body_of(face); },
                        [this](std::span<const std::uint32_t> open) {
                          for (const std::uint32_t body : open) is_open_[body] = true;
                        });
}

}  // namespace broadside
