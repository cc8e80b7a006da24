#include "server/analysis/check/targets.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/read_file.hpp"
#include "common/text.hpp"
#include "server/content/maps/map_file.hpp"
#include "server/content/scenarios/scenario_file.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

struct ContentFolder {
  std::string_view name;
  TargetKind kind;
};

constexpr std::array<ContentFolder, 3> content_folders{
    {{"shells", TargetKind::shell}, {"ships", TargetKind::ship}, {"maps", TargetKind::map}}};

bool has_extension(const fs::path& file, std::string_view extension) {
  return same_but_for_case(file.extension().string(), extension);
}

// Any one of a kind's keys decides, so that a file with a missing key gets the right message.
TargetKind kind_of_file(const fs::path& file) {
  if (has_extension(file, ".csv")) return TargetKind::shell;
  if (toml_has_any(file, {"mesh"})) return TargetKind::ship;
  if (is_map_file(file)) return TargetKind::map;
  if (toml_has_any(file, {"ship", "shot"})) return TargetKind::scenario;
  if (toml_has_any(file, {"kind", "caliber_mm", "mass_kg", "muzzle_speed_mps", "damage"}))
    return TargetKind::shell;
  if (toml_has_any(file, {"plates", "hit_points", "compartments", "turrets", "batteries"}))
    return TargetKind::ship;
  return TargetKind::unknown;
}

TargetKind kind_of_name(const std::string& name, const ContentSource& source) {
  const Library library(source);
  if (library.means_a_map(name)) return TargetKind::map;
  std::vector<fs::path> roots;
  for (const auto& root : {source.bundled_dir, source.content_dir}) {
    if (root) roots.push_back(*root);
  }
  if (AssetIndex("ship", roots).named().contains(name)) return TargetKind::ship;
  if (AssetIndex("shell", roots).named().contains(name)) return TargetKind::shell;
  return TargetKind::unknown;
}

// A directory does not hide a ship of the same name.
TargetKind kind_of_subject(const std::string& subject, const ContentSource& source) {
  std::error_code error;
  if (fs::is_directory(subject, error)) {
    const TargetKind named = is_path(subject) ? TargetKind::unknown : kind_of_name(subject, source);
    return named == TargetKind::unknown ? TargetKind::directory : named;
  }
  if (has_extension(subject, ".csv")) return TargetKind::shell;
  if (names_a_mesh(subject)) return TargetKind::mesh;
  return is_path(subject) ? kind_of_file(subject) : kind_of_name(subject, source);
}

ShellCheck check_shells(const std::string& name_or_path, const ContentSource& source) {
  Library library(source);
  ShellCheck check;
  Problems problems;
  for (const std::uint32_t index : {library.add_shell(name_or_path)}) {
    const ShellType& type = check.shells.emplace_back(library.catalog().shell_types[index]);
    if (type.kind == ShellKind::torpedo || !type.figures.empty()) continue;
    problems.warn("no_rules", fmt::format("shell {} has figures for no rules, so it cannot be "
                                          "fired; add a table such as [arcade]",
                                          in_quotes(type.name)));
  }
  check.problems = problems.list();
  return check;
}

ScenarioCheck check_scenario(const fs::path& file, const ContentSource& source) {
  const Scenario scenario = read_scenario_file(file, source);
  return {scenario.ships.size(), scenario.shots.size()};
}

// Anything of no known kind is read as a ship, whose loader says what it lacks.
CheckTarget::Check check_as(TargetKind kind, const std::string& subject,
                            const ContentSource& source, std::optional<double> fallback_mm) {
  if (kind == TargetKind::mesh) return check_mesh(subject, source, fallback_mm);
  if (kind == TargetKind::map) return check_map(subject, source);
  if (kind == TargetKind::shell) return check_shells(subject, source);
  if (kind == TargetKind::scenario) return check_scenario(subject, source);
  return check_ship(subject, source, fallback_mm);
}

// Editors and macOS leave hidden files beside the real ones.
std::vector<fs::path> content_files_in(const fs::path& folder, bool with_spreadsheets) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& file = entry->path();
    if (file.filename().string().starts_with('.')) continue;
    if (has_extension(file, ".toml") || (with_spreadsheets && has_extension(file, ".csv")))
      files.push_back(file);
  }
  if (error) refuse_file(folder, "cannot be listed: " + error.message());
  std::ranges::sort(files);
  return files;
}

class DirectoryCheck {
 public:
  DirectoryCheck(ContentSource source, std::optional<double> fallback_mm)
      : source_(std::move(source)), fallback_mm_(fallback_mm) {}

  std::vector<CheckTarget> run(const fs::path& dir) {
    const bool is_content_dir = std::ranges::any_of(content_folders, [&](const auto& folder) {
      return !folders_named(folder.name, dir).empty();
    });
    if (is_content_dir) use_as_content_dir(dir);
    for (const auto& [name, kind] : content_folders) {
      for (const fs::path& folder : folders_named(name, dir)) add_folder(folder, kind);
    }
    for (const fs::path& folder : folders_named("scenarios", dir))
      add_folder(folder, TargetKind::scenario);
    for (const fs::path& file : content_files_in(dir, !is_content_dir)) add_loose_file(file);
    if (targets_.empty()) {
      refuse_file(dir, "holds no ship, shell, map or scenario; name a content directory or a file");
    }
    return std::move(targets_);
  }

 private:
  // Records the failure of a step that belongs to no one file.
  void try_step(const fs::path& path, TargetKind kind, const std::function<void()>& step) {
    CheckTarget target = try_target(path.string(), kind, [&] {
      step();
      return Unusable{};
    });
    if (!target.problems().empty()) targets_.push_back(std::move(target));
  }

  // If its names cannot be indexed, its files are still checked, without those names.
  void use_as_content_dir(const fs::path& dir) {
    try_step(dir, TargetKind::directory, [&] {
      ContentSource with_dir = source_;
      with_dir.content_dir = dir;
      const Library indexed(with_dir);
      source_ = with_dir;
    });
  }

  void add(const fs::path& file, TargetKind kind) {
    targets_.push_back(try_target(
        file.string(), kind, [&] { return check_as(kind, file.string(), source_, fallback_mm_); }));
  }

  // A server reads each file as the kind of its folder, so one in the wrong folder is an error.
  void add_folder(const fs::path& folder, TargetKind kind) {
    try_step(folder, TargetKind::directory, [&] {
      for (const fs::path& file : content_files_in(folder, kind == TargetKind::shell)) {
        try_step(file, kind, [&] {
          const TargetKind found = kind_of_file(file);
          if (found != kind && found != TargetKind::unknown) {
            refuse_file(file, fmt::format("is a {0}, in a folder of {1}s; move it to {0}s/",
                                          target_kind_name(found), target_kind_name(kind)));
          }
          add(file, kind);
        });
      }
    });
  }

  // Other TOML files, such as a server's config, may lie beside the content.
  void add_loose_file(const fs::path& file) {
    try_step(file, TargetKind::unknown, [&] {
      if (const TargetKind kind = kind_of_file(file); kind != TargetKind::unknown) add(file, kind);
    });
  }

  ContentSource source_;
  std::optional<double> fallback_mm_;
  std::vector<CheckTarget> targets_;
};

Unusable unusable_for(const InputError& error) {
  return {{{Severity::error, "unusable", error.what()}}};
}

}  // namespace

std::string_view target_kind_name(TargetKind kind) {
  constexpr std::array<std::string_view, 7> names{"ship",     "mesh",      "map",    "shell",
                                                  "scenario", "directory", "unknown"};
  return names.at(static_cast<std::size_t>(kind));
}

const std::vector<Problem>& CheckTarget::problems() const {
  return *std::visit([](const auto& one) { return &one.problems; }, check);
}

bool CheckReport::is_ok() const {
  return std::ranges::none_of(targets, has_an_error, &CheckTarget::problems);
}

CheckTarget try_target(std::string name, TargetKind kind,
                       const std::function<CheckTarget::Check()>& check) {
  try {
    return {name, kind, check()};
  } catch (const InputError& error) {
    return {std::move(name), kind, unusable_for(error)};
  }
}

CheckReport check_targets(const std::string& subject, const ContentSource& source,
                          std::optional<double> fallback_mm) {
  TargetKind kind = TargetKind::unknown;
  try {
    kind = kind_of_subject(subject, source);
    if (kind == TargetKind::directory)
      return {DirectoryCheck(source, fallback_mm).run(subject), true};
    CheckTarget::Check check = check_as(kind, subject, source, fallback_mm);
    return {{{subject, kind, std::move(check)}}};
  } catch (const InputError& error) {
    return {{{subject, kind, unusable_for(error)}}};
  }
}

}  // namespace broadside
