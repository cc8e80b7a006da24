#include "server/content/asset_index.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"
#include "server/content/shells/shell_sheet.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

bool ends_in_toml(std::string_view name) {
  constexpr std::string_view extension = ".toml";
  return name.size() > extension.size() &&
         equals_ignoring_case(name.substr(name.size() - extension.size()), extension);
}

// Returns the same path for every spelling of a file's path. A symbolic link counts as a separate
// file, because it has its own name and its own directory for relative paths.
fs::path identity_of(const fs::path& file) {
  std::error_code error;
  const fs::path folder = fs::canonical(file.has_parent_path() ? file.parent_path() : ".", error);
  return error ? file : folder / file.filename();
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  fs::directory_iterator entry(folder, error);
  if (error == std::errc::no_such_file_or_directory) return paths;
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    paths.push_back(entry->path());
  }
  if (error) refuse_file(folder, "cannot be listed: " + error.message());
  std::ranges::sort(paths);
  return paths;
}

AssetIndex::FilesByName files_in(std::span<const fs::path> folders) {
  AssetIndex::FilesByName files;
  for (const fs::path& folder : folders) {
    for (const fs::path& file : list_folder(folder)) {
      const std::string name = file.filename().string();
      // Editors and macOS leave hidden files beside the real ones.
      if (name.starts_with('.') || !ends_in_toml(name)) continue;
      const auto [entry, is_new] = files.emplace(AssetIndex::name_of(file), file);
      if (is_new) continue;
      refuse_file(file, fmt::format("has the same name as {}, since names match in any case; "
                                    "remove or rename one",
                                    printable(entry->second.string())));
    }
  }
  return files;
}

}  // namespace

bool is_path(std::string_view text) {
  return ends_in_toml(text) || names_a_sheet(text) || text.find_first_of("/\\") != text.npos;
}

bool has_extension(const fs::path& file, std::string_view extension) {
  return equals_ignoring_case(file.extension().string(), extension);
}

std::vector<fs::path> folders_named(std::string_view name, const fs::path& root) {
  std::vector<fs::path> folders = list_folder(root);
  std::erase_if(folders, [&](const fs::path& path) {
    std::error_code error;
    return !equals_ignoring_case(path.filename().string(), name) ||
           fs::is_regular_file(path, error);
  });
  return folders;
}

bool CaseInsensitiveLess::operator()(std::string_view a, std::string_view b) const {
  return std::ranges::lexicographical_compare(a, b, {}, to_lower, to_lower);
}

AssetIndex::AssetIndex(std::string kind, std::span<const fs::path> roots) : kind_(std::move(kind)) {
  for (const fs::path& root : roots) {
    const std::vector<fs::path> folders = folders_named(kind_ + 's', root);
    FilesByName files = files_in(folders);
    for (const fs::path& folder : kind_ == "shell" ? folders : std::vector<fs::path>{}) {
      for (const fs::path& file : list_folder(folder)) {
        // Excel's lock files begin with a tilde.
        if (names_a_sheet(file) && file.filename().string().find_first_of(".~") != 0)
          add_sheet(file, files);
      }
    }
    for (const auto& [name, file] : files) named_[name] = file;
  }
}

// A sheet may be the source from which the files beside it were made, so those come first.
void AssetIndex::add_sheet(const fs::path& sheet, FilesByName& files) {
  const std::vector<ShellRow> rows = read_shell_sheet(sheet);
  if (rows.empty()) {
    warnings_.push_back(printable(sheet.string()) +
                        ": is left out, since no row has the headings name and caliber_mm");
  }
  for (const ShellRow& row : rows) {
    const auto [entry, is_new] = files.emplace(row.name, sheet / row.name);
    if (is_new) continue;
    const std::string clash =
        fmt::format("has a row with the same name as {}; remove or rename one",
                    printable(entry->second.string()));
    if (names_a_sheet(entry->second.parent_path())) refuse_file(sheet, clash);
    warnings_.push_back(
        fmt::format("{}: {}. The row is left out", printable(sheet.string()), clash));
  }
}

// Names are sent to clients and written to logs, so they are escaped.
std::string AssetIndex::name_of(const fs::path& file) {
  return printable((names_a_sheet(file.parent_path()) ? file.filename() : file.stem()).string());
}

std::string AssetIndex::unknown_name(std::string_view name) const {
  Names names;
  for (const auto& [known, file] : named_) names.push_back(known);
  return fmt::format("no {} is named {} (a path would end in .toml); {}", kind_, in_quotes(name),
                     suggest(name, names));
}

fs::path AssetIndex::locate(std::string_view name_or_path) const {
  if (is_path(name_or_path)) return name_or_path;
  const auto found = named_.find(name_or_path);
  if (found == named_.end()) throw InputError(unknown_name(name_or_path));
  return found->second;
}

fs::path AssetIndex::locate(const TomlValue& name_or_path) const {
  if (!is_path(name_or_path.text())) {
    const auto found = named_.find(name_or_path.text());
    if (found == named_.end()) name_or_path.refuse(unknown_name(name_or_path.text()));
    return found->second;
  }
  fs::path file = name_or_path.path();
  std::error_code error;
  const fs::path on_disk = names_a_sheet(file.parent_path()) ? file.parent_path() : file;
  if (!index_by_path_.contains(file.native()) && !fs::exists(on_disk, error) && !error) {
    name_or_path.refuse(fmt::format("there is no {} file {}; give a path relative to this file",
                                    kind_, printable(file.string())));
  }
  return file;
}

// An indexed file keeps its name, even if another file with that stem is loaded first.
std::string AssetIndex::unique_name(const fs::path& file) {
  std::string stem = name_of(file);
  const auto named = named_.find(stem);
  if (named != named_.end() && identity_of(named->second) == identity_of(file)) return named->first;
  const bool is_taken = named != named_.end() && named->first == stem;
  const int number = ++uses_by_stem_[stem] + (is_taken ? 1 : 0);
  return number == 1 ? stem : fmt::format("{}/{}", stem, number);  // No stem holds a slash.
}

std::uint32_t AssetIndex::use(const fs::path& file, const Read& read) {
  if (const auto met = index_by_path_.find(file.native()); met != index_by_path_.end()) {
    return met->second;
  }
  const std::string identity = identity_of(file).native();
  if (!index_by_path_.contains(identity)) {
    read(unique_name(file));
    index_by_path_[identity] = static_cast<std::uint32_t>(used_.size());
    used_.push_back(file);
  }
  return index_by_path_[file.native()] = index_by_path_.at(identity);
}

}  // namespace broadside
