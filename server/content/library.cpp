#include "server/content/library.hpp"

#include <set>

#include <dlfcn.h>
#include <fmt/format.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"
#include "server/content/maps/map_file.hpp"
#include "server/content/rules_table.hpp"
#include "server/content/shells/shell_file.hpp"
#include "server/content/ships/ship_file.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

// Without this check, a wrong directory would silently leave the bundled ships in play.
void check_content_dir(const fs::path& dir) {
  if (!is_folder(dir)) refuse_file(dir, "no such content directory; check the path");
  std::error_code error;
  for (const char* kind : {"ships", "shells", "maps"}) {
    if (!folders_named(kind, dir).empty()) return;
  }
  if (fs::is_empty(dir, error)) return;
  refuse_file(dir, "holds no ships/, shells/ or maps/; put the files there, or name their parent");
}

std::vector<fs::path> roots_of(const ContentSource& source) {
  std::vector<fs::path> roots;
  if (source.bundled_dir) roots.push_back(*source.bundled_dir);
  if (source.content_dir) {
    check_content_dir(*source.content_dir);
    roots.push_back(*source.content_dir);
  }
  return roots;
}

}  // namespace

std::optional<fs::path> find_bundled_dir() {
  std::vector<fs::path> prefixes;
  std::error_code error;
  // If this code is in a shared library, that may lie as deep as PREFIX/lib/ARCHITECTURE.
  if (Dl_info module{};
      dladdr(reinterpret_cast<void*>(&find_bundled_dir), &module) != 0 &&
      fs::path(module.dli_fname).filename().string().starts_with("libbroadside.")) {
    const fs::path dir = fs::canonical(module.dli_fname, error).parent_path();
    if (!error) prefixes = {dir, dir.parent_path(), dir.parent_path().parent_path()};
  }
  const fs::path program_dir = fs::read_symlink("/proc/self/exe", error).parent_path();
  if (!error) prefixes.insert(prefixes.end(), {program_dir, program_dir.parent_path()});
  for (const fs::path& prefix : prefixes) {
    if (fs::path dir = prefix / "share/broadside"; is_folder(dir)) return dir;
  }
  return std::nullopt;
}

Rules rules_with(std::string_view ruleset_name, const ContentSource& source) {
  Rules rules = rules_named(ruleset_name).value();
  override_constants(source.overrides, rules);
  return rules;
}

Library::Library(const ContentSource& source)
    : mesh_limits_(source.mesh_limits),
      on_warning_(source.on_warning),
      overrides_(source.overrides),
      shells_("shell", roots_of(source)),
      ships_("ship", roots_of(source)),
      maps_("map", roots_of(source)) {
  for (const std::string& warning : shells_.warnings()) warn(warning);
}

std::vector<TomlOverride> Library::overrides_for(const fs::path& file) const {
  return overrides_.take(AssetIndex::name_of(file));
}

void Library::warn(const std::string& warning) const {
  if (on_warning_) on_warning_(warning);
}

std::vector<std::uint32_t> Library::add_shells(std::string_view name_or_path) {
  const fs::path file = shells_.locate(name_or_path);
  if (!names_a_sheet(file)) return {load_shell(file)};
  std::vector<std::uint32_t> shell_types;
  for (const ShellRow& row : rows_of(file)) shell_types.push_back(load_shell(file / row.name));
  return shell_types;
}

const std::vector<ShellRow>& Library::rows_of(const fs::path& sheet) const {
  std::vector<ShellRow>& rows = sheets_[sheet];
  if (rows.empty()) rows = read_shell_sheet(sheet);
  if (rows.empty()) {
    refuse_file(sheet,
                "no row has the headings name and caliber_mm; put the keys of a shell file above "
                "the columns");
  }
  return rows;
}

ShellType Library::read_shell(const fs::path& file) const {
  if (names_a_sheet(file)) {
    refuse_file(file, fmt::format("is a table of shells; name one, as in {}",
                                  printable((file / rows_of(file).front().name).string())));
  }
  if (!names_a_sheet(file.parent_path()) || is_folder(file.parent_path()))
    return read_shell_file(file, overrides_for(file));
  const std::string name = file.filename().string();
  Names names;
  for (const ShellRow& row : rows_of(file.parent_path())) {
    names.push_back(row.name);
    if (!equals_ignoring_case(row.name, name)) continue;
    std::vector<TomlOverride> values = row.values;
    std::ranges::copy(overrides_for(file), std::back_inserter(values));
    return read_shell_file(std::nullopt, values);
  }
  refuse_file(file.parent_path(),
              fmt::format("has no shell named {}; {}", in_quotes(name), suggest(name, names)));
}

bool Library::means_a_map(std::string_view name_or_path) const {
  if (is_path(name_or_path)) return is_map_file(name_or_path);
  return maps_.named().contains(name_or_path) && !ships_.named().contains(name_or_path);
}

Map Library::inspect_map(std::string_view name_or_path, Inspection& inspection) const {
  const fs::path file = maps_.locate(name_or_path);
  return read_map_file(file, mesh_limits_, &inspection, overrides_for(file));
}

ShipClass Library::inspect_ship(std::string_view name_or_path, Inspection& inspection) {
  return read_ship_file(ships_.locate(name_or_path), mesh_limits_, *this, &inspection);
}

void Library::add_all_named() {
  for (const auto& [name, file] : shells_.named()) load_shell(file);
  for (const auto& [name, file] : ships_.named()) load_ship(file);
  for (const auto& [name, file] : maps_.named()) load_map(file);
}

std::uint32_t Library::load_shell(const fs::path& file) {
  return shells_.use(file, [&](std::string name) {
    catalog_.shell_types.push_back(read_shell(file));
    catalog_.shell_types.back().name = std::move(name);
  });
}

std::uint32_t Library::load_ship(const fs::path& file) {
  return ships_.use(file, [&](std::string name) {
    Inspection inspection{.is_for_report = false};
    catalog_.ship_classes.push_back(read_ship_file(file, mesh_limits_, *this, &inspection));
    for (const std::string& warning : inspection.warnings) warn(warning);
    catalog_.ship_classes.back().name = std::move(name);
  });
}

std::uint32_t Library::load_map(const fs::path& file) {
  return maps_.use(file, [&](std::string name) {
    catalog_.maps.push_back(read_map_file(file, mesh_limits_, nullptr, overrides_for(file)));
    catalog_.maps.back().name = std::move(name);
  });
}

std::vector<double> Library::calibers_mm() const {
  std::set<double> found_mm;
  const auto add = [&](const ShellType& type) {
    if (type.kind != ShellKind::torpedo) found_mm.insert(type.caliber_mm);
  };
  for (const ShellType& type : catalog_.shell_types) add(type);
  for (const auto& [name, file] : shells_.named()) {
    try {
      add(read_shell(file));
    } catch (const InputError&) {
      continue;  // The error is reported where the shell is used.
    }
  }
  return {found_mm.begin(), found_mm.end()};
}

void Library::require_figures(std::uint32_t shell_type, const Ruleset& ruleset) const {
  const ShellType& type = catalog_.shell_types[shell_type];
  if (type.has_figures_for(ruleset.name)) return;
  if (type.kind == ShellKind::torpedo) {
    throw InputError(fmt::format(
        "{}:1: this is a torpedo, which does not fly; name a shell, or use `broadside shot`",
        printable(shells_.file(shell_type).string())));
  }
  const Ruleset& needed = *rules_named(ruleset.drag_table_name()).value().ruleset;
  throw InputError(fmt::format(
      "{}:1: the shell has no [{}] table, which the {} rules need; add one (its keys are {}), "
      "or choose other rules",
      printable(shells_.file(shell_type).string()), needed.name, ruleset.name,
      fmt::join(shell_table_keys(needed, type.kind), ", ")));
}

std::shared_ptr<const Catalog> load_catalog(const ContentSource& source) {
  if (!source.bundled_dir && !source.content_dir) {
    throw InputError(
        "the bundled ships are not in share/broadside, beside the program or its directory; keep "
        "the two together, or name a content directory");
  }
  Library library(source);
  library.add_all_named();
  return std::make_shared<const Catalog>(library.catalog());
}

}  // namespace broadside
