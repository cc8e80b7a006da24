#pragma once

#include "armor_meshes/checks/topology.hpp"

namespace broadside {

// Groups faces by how they are connected. A sheet is the connected faces of one plate. A body is
// sheets whose open edges meet where no third sheet is open. Each is identified by its first face.
class Bodies {
 public:
  Bodies(const ExactMesh& mesh, const Topology& topology);

  std::uint32_t sheet_of(std::uint32_t face) const { return sheets_[face]; }
  std::uint32_t body_of(std::uint32_t face) const { return bodies_[face]; }

  // Whether the face's body has no open edge.
  bool is_closed(std::uint32_t face) const { return !is_open_[bodies_[face]]; }

 private:
  std::vector<std::uint32_t> sheets_;
  std::vector<std::uint32_t> bodies_;
  std::vector<bool> is_open_;
};

}  // namespace broadside
