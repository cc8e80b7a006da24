#include "server/content/ships/plate_list.hpp"

#include <fmt/core.h>

#include "armor_meshes/checks/topology.hpp"
#include "common/text.hpp"
#include "server/content/ships/solid.hpp"

namespace broadside {
namespace {

constexpr std::uint32_t no_plate = UINT32_MAX;

ExactMesh mesh_of(std::span<Triangle* const> faces) {
  std::vector<Triangle> triangles;
  triangles.reserve(faces.size());
  for (const Triangle* face : faces) triangles.push_back(*face);
  return ExactMesh(triangles);
}

// Two plates belong to one slab if their open edges meet and no third plate is open there. A closed
// plate has no open edge, so it is a slab by itself.
DisjointSets group_by_slab(std::span<Triangle* const> faces, std::size_t plate_count) {
  DisjointSets slabs(plate_count);
  Topology(mesh_of(faces))
      .for_each_rim([&](std::uint32_t face) { return faces[face]->plate; },
                    [&](std::span<const std::uint32_t> open) {
                      if (open.size() == 2) slabs.join(open[0], open[1]);
                    });
  return slabs;
}

}  // namespace

PlateList::PlateList(const TriangleMesh& mesh, PlateTable& table, Inspection* inspection)
    : mesh_(mesh), table_(table), inspection_(inspection), by_surface_(mesh.surfaces.size()) {}

bool PlateList::has_plate(const Face& face) { return index_of(face) != no_plate; }

std::uint32_t PlateList::index_of(const Face& face) {
  std::optional<std::uint32_t>& index = by_surface_[face.surface];
  if (!index) index = add(mesh_.surfaces[face.surface]);
  return *index;
}

std::uint32_t PlateList::add(const Surface& surface) {
  SourcedPlate found{{plate_name_of(surface)}};
  try_or_report(inspection_, "thickness", [&] {
    found =
        table_.plate_of(surface, inspection_ != nullptr ? inspection_->fallback_mm : std::nullopt,
                        mesh_.attributes);
  });
  if (found.source != ThicknessSource::none && found.plate.thickness_mm == 0) return no_plate;
  if (inspection_ != nullptr && found.source == ThicknessSource::extras) {
    warn_of_unknown_armor(surface, *inspection_);
  }
  const Plate& plate = found.plate;
  const auto [entry, is_new] =
      by_figures_.try_emplace({plate.name, plate.thickness_mm, plate.quality, plate.solid,
                               plate.armor, plate.detailed_quality},
                              static_cast<std::uint32_t>(plates_.size()));
  if (is_new) {
    plates_.push_back(plate);
    if (inspection_ != nullptr) inspection_->sources.push_back(found.source);
  }
  return entry->second;
}

void PlateList::turn_slabs_outward(std::vector<Triangle>& triangles) const {
  std::vector<Triangle*> faces;
  for (Triangle& triangle : triangles) {
    if (plates_[triangle.plate].solid) faces.push_back(&triangle);
  }
  if (faces.empty()) return;
  DisjointSets slabs = group_by_slab(faces, plates_.size());
  std::map<std::uint32_t, std::vector<Triangle*>> by_slab;
  for (Triangle* face : faces) by_slab[slabs.root(face->plate)].push_back(face);
  for (const auto& slab : by_slab) {
    try_or_report(inspection_, "open_slab",
                  [&] { turn_outward(plates_[slab.first], slab.second); });
  }
  std::erase_if(triangles, [](const Triangle& triangle) { return triangle.plate == no_plate; });
}

void PlateList::turn_outward(const Plate& plate, std::span<Triangle* const> faces) const {
  const auto refuse = [&](std::string_view problem) {
    throw InputError(fmt::format("{}: plate {} is marked solid, but {}, or remove solid = true",
                                 table_.place(), in_quotes(plate.name), problem));
  };
  const Solid solid(mesh_of(faces));
  if (const auto edge = solid.find_open_edge()) {
    refuse(fmt::format(
        "it is open along the edge from {} to {}; close it, or mark the plates that close it "
        "solid too",
        coordinates(edge->from_m), coordinates(edge->to_m)));
  }
  if (solid.volume_m3() < volume_min_m3)
    refuse("it encloses no space; check that it is not flat or doubled");
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (solid.facing(i) == Facing::wall) faces[i]->plate = no_plate;
    if (solid.facing(i) == Facing::inward)
      std::swap(faces[i]->corners_m[1], faces[i]->corners_m[2]);
  }
}

}  // namespace broadside
