#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog.hpp"

namespace broadside {

// Where ships and shells are looked for by name, and how large they may be.
struct ContentSource {
  // Its ships/ and shells/ add to the bundled ones, and replace those of the same name.
  std::optional<std::filesystem::path> content_dir;
  MeshLimits mesh_limits;
};

// Every ship and shell that has a name, ships in order of name. Throws InputError.
std::shared_ptr<const Catalog> load_catalog(const ContentSource& source);

}  // namespace broadside
