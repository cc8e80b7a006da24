#include "server/analysis/check/targets.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/read_file.hpp"
#include "common/text.hpp"
#include "server/content/maps/map_file.hpp"
#include "server/content/scenarios/scenario_file.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

struct ContentFolder {
  std::string_view name;
  TargetKind kind;
};

constexpr std::array<ContentFolder, 3> content_folders{
    {{"shells", TargetKind::shell}, {"ships", TargetKind::ship}, {"maps", TargetKind::map}}};

// Any one of a kind's keys decides, so that a file with a missing key gets the right message.
TargetKind kind_of_file(const fs::path& file) {
  if (names_a_sheet(file)) return TargetKind::shell;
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
  for (const TargetKind kind : {TargetKind::ship, TargetKind::map, TargetKind::shell}) {
    if (index_of_kind(std::string(target_kind_name(kind)), source).named().contains(name))
      return kind;
  }
  return TargetKind::unknown;
}

// A directory does not hide a ship of the same name.
TargetKind kind_of_subject(const std::string& subject, const ContentSource& source) {
  std::error_code error;
  if (fs::is_directory(subject, error)) {
    const TargetKind named = is_path(subject) ? TargetKind::unknown : kind_of_name(subject, source);
    return named == TargetKind::unknown ? TargetKind::directory : named;
  }
  if (names_a_sheet(subject) || names_a_sheet(fs::path(subject).parent_path()))
    return TargetKind::shell;
  if (names_a_mesh(subject)) return TargetKind::mesh;
  return is_path(subject) ? kind_of_file(subject) : kind_of_name(subject, source);
}

// Each row of a spreadsheet is loaded by itself, so that a bad one does not hide the others.
ShellCheck check_shells(const std::string& name_or_path, Library& library) {
  Inspection inspection;
  std::vector<std::uint32_t> indices;
  const std::vector<ShellRow> rows =
      names_a_sheet(name_or_path) ? read_shell_sheet(name_or_path) : std::vector<ShellRow>{};
  if (rows.empty()) indices = library.add_shells(name_or_path);
  for (const ShellRow& row : rows) {
    const std::string path = (fs::path(name_or_path) / row.name).string();
    try_or_report(&inspection, "row", [&] { indices.push_back(library.add_shell(path)); });
  }
  ShellCheck check;
  for (const std::uint32_t index : indices) {
    const ShellType& type = check.shells.emplace_back(library.catalog().shell_types[index]);
    if (type.kind == ShellKind::torpedo || !type.figures.empty()) continue;
    inspection.problems.warn("no_rules",
                             fmt::format("shell {} has figures for no rules, so it cannot be "
                                         "fired; add a table such as [arcade]",
                                         in_quotes(type.name)));
  }
  check.problems = inspection.problems.list();
  return check;
}

// Checks files with one library, and reports what that warns of with the file that caused it.
class FileChecker {
 public:
  FileChecker(ContentSource source, std::optional<double> fallback_mm)
      : source_(std::move(source)), fallback_mm_(fallback_mm) {
    source_.on_warning = [this](const std::string& warning) { warnings_.push_back(warning); };
    library_.emplace(source_);
    index_warnings_ = std::exchange(warnings_, {});
  }
  FileChecker(const FileChecker&) = delete;
  FileChecker& operator=(const FileChecker&) = delete;

  const Library& library() const { return *library_; }
  const std::vector<std::string>& index_warnings() const { return index_warnings_; }

  // A scenario has a library of its own, which refuses an override that it does not use.
  void ignore_overrides_in_scenarios() { scenarios_take_overrides_ = false; }

  CheckTarget::Check check(TargetKind kind, const std::string& subject) {
    warnings_.clear();
    CheckTarget::Check check = load(kind, subject);
    std::vector<Problem>& problems = *std::visit([](auto& one) { return &one.problems; }, check);
    for (const std::string& warning : warnings_) {
      if (std::ranges::count(problems, warning, &Problem::message) == 0 &&
          std::ranges::count(index_warnings_, warning) == 0)
        problems.push_back({Severity::warning, "file", warning});
    }
    return check;
  }

 private:
  // Anything of no known kind is read as a ship, whose loader says what it lacks.
  CheckTarget::Check load(TargetKind kind, const std::string& subject) {
    if (kind == TargetKind::mesh) return check_mesh(subject, source_, fallback_mm_);
    if (kind == TargetKind::map) return check_map(subject, *library_);
    if (kind == TargetKind::shell) return check_shells(subject, *library_);
    if (kind != TargetKind::scenario) return check_ship(subject, *library_, source_, fallback_mm_);
    ContentSource source = source_;
    if (!scenarios_take_overrides_) source.overrides.clear();
    const Scenario scenario = read_scenario_file(subject, source);
    return ScenarioCheck{scenario.ships.size(), scenario.shots.size()};
  }

  ContentSource source_;
  std::optional<double> fallback_mm_;
  bool scenarios_take_overrides_ = true;
  std::vector<std::string> warnings_;
  std::vector<std::string> index_warnings_;
  std::optional<Library> library_;
};

// Editors and macOS leave hidden files beside the real ones, and Excel leaves lock files.
std::vector<fs::path> content_files_in(const fs::path& folder, bool with_spreadsheets) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& file = entry->path();
    if (file.filename().string().find_first_of(names_a_sheet(file) ? ".~" : ".") == 0) continue;
    if (has_extension(file, ".toml") || (with_spreadsheets && names_a_sheet(file)))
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
    if (!checker_) checker_.emplace(source_, fallback_mm_);
    checker_->ignore_overrides_in_scenarios();
    for (const auto& [name, kind] : content_folders) {
      for (const fs::path& folder : folders_named(name, dir)) add_folder(folder, kind);
    }
    for (const fs::path& folder : folders_named("scenarios", dir))
      add_folder(folder, TargetKind::scenario);
    for (const fs::path& file : content_files_in(dir, !is_content_dir)) add_loose_file(file);
    if (targets_.empty()) {
      refuse_file(dir, "holds no ship, shell, map or scenario; name a content directory or a file");
    }
    // A file that did not load may be the one that an override names.
    if (CheckReport{targets_}.is_ok()) checker_->library().require_overrides_used();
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
      checker_.emplace(with_dir, fallback_mm_);
    });
    if (!checker_ || checker_->index_warnings().empty()) return;
    Unusable of_index;
    for (const std::string& warning : checker_->index_warnings())
      of_index.problems.push_back({Severity::warning, "file", warning});
    targets_.push_back({dir.string(), TargetKind::directory, std::move(of_index)});
  }

  // A spreadsheet that holds no shells is passed over, as a server does.
  void add(const fs::path& file, TargetKind kind) {
    if (names_a_sheet(file) && read_shell_sheet(file).empty()) return;
    targets_.push_back(
        try_target(file.string(), kind, [&] { return checker_->check(kind, file.string()); }));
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
  std::optional<FileChecker> checker_;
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
  return std::ranges::all_of(targets, [](const CheckTarget& target) {
    return std::ranges::count(target.problems(), Severity::error, &Problem::severity) == 0;
  });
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
    FileChecker checker(source, fallback_mm);
    CheckTarget::Check check = checker.check(kind, subject);
    if (kind != TargetKind::scenario) checker.library().require_overrides_used();
    return {{{subject, kind, std::move(check)}}};
  } catch (const InputError& error) {
    return {{{subject, kind, unusable_for(error)}}};
  }
}

}  // namespace broadside
