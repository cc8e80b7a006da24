#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "armor_meshes/import/import_mesh.hpp"
#include "ballistics/rules.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/content/asset_index.hpp"
#include "server/content/inspection.hpp"
#include "server/content/overrides.hpp"
#include "server/content/shells/shell_sheet.hpp"

// Finds and loads ships, shells and maps. Every function throws InputError on bad input.
namespace broadside {

// Looks for share/broadside beside the running program, and then beside its directory.
std::optional<std::filesystem::path> find_bundled_dir();

// Where ships, shells and maps are looked for by name, and how large they may be.
struct ContentSource {
  // Its ships/, shells/ and maps/ add to the bundled ones, and replace those of the same name.
  std::optional<std::filesystem::path> content_dir;
  MeshLimits mesh_limits;
  std::optional<std::filesystem::path> bundled_dir = find_bundled_dir();
  std::vector<std::string> overrides{};  // Each is NAME.KEY=VALUE.
  // It is told of what is likely wrong with a file that loads. It may be told the same twice.
  std::function<void(const std::string&)> on_warning{};
};

// Returns a ruleset's rules, with the source's overrides of constants.
Rules rules_with(std::string_view ruleset_name, const ContentSource& source);

// Builds a catalog. Each file is loaded once, however often and by whichever path it is named.
class Library {
 public:
  explicit Library(const ContentSource& source);

  // Each takes a name or a path, as text or as a TomlValue, and returns an index into the
  // catalog. Adding a ship also adds the shells of its batteries.
  std::uint32_t add_shell(const auto& name) { return load_shell(shells_.locate(name)); }
  std::uint32_t add_ship(const auto& name) { return load_ship(ships_.locate(name)); }
  std::uint32_t add_map(const auto& name) { return load_map(maps_.locate(name)); }

  // Adds every row of a .csv file, or else one shell.
  std::vector<std::uint32_t> add_shells(std::string_view name_or_path);

  // Call it once all is added. It refuses an override that has changed nothing.
  void require_overrides_used() const { overrides_.require_all_used(); }

  // Returns the overrides of a file, and counts them as used.
  std::vector<TomlOverride> overrides_for(const std::filesystem::path& file) const;

  // Whether the name or path refers to a map. A name that both a ship and a map have means the
  // ship.
  bool means_a_map(std::string_view name_or_path) const;

  // Each loads a ship or a map for `broadside check`, without adding it to the catalog.
  ShipClass inspect_ship(std::string_view name_or_path, Inspection& inspection);
  Map inspect_map(std::string_view name_or_path, Inspection& inspection) const;

  // Adds the shells that have a name, then the ships, then the maps, each in order of name.
  void add_all_named();

  // The calibers of the shells that have a name or have been added, once each and smallest first.
  // A named shell that cannot be loaded is left out.
  std::vector<double> calibers_mm() const;

  // Refuses a shell whose file lacks the ruleset's table.
  void require_figures(std::uint32_t shell_type, const Ruleset& ruleset) const;

  const Catalog& catalog() const { return catalog_; }

 private:
  void warn(const std::string& warning) const;
  const std::vector<ShellRow>& rows_of(const std::filesystem::path& sheet) const;
  ShellType read_shell(const std::filesystem::path& file) const;
  std::uint32_t load_shell(const std::filesystem::path& file);
  std::uint32_t load_ship(const std::filesystem::path& file);
  std::uint32_t load_map(const std::filesystem::path& file);

  MeshLimits mesh_limits_;
  std::function<void(const std::string&)> on_warning_;
  mutable Overrides overrides_;
  mutable std::map<std::filesystem::path, std::vector<ShellRow>> sheets_;
  AssetIndex shells_;
  AssetIndex ships_;
  AssetIndex maps_;
  Catalog catalog_;
};

// Loads every ship, shell and map in the content directories, in order of name.
std::shared_ptr<const Catalog> load_catalog(const ContentSource& source);

}  // namespace broadside
