#include "server/content/shelf.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

bool ends_in_toml(std::string_view name) {
  constexpr std::string_view extension = ".toml";
  return name.size() > extension.size() &&
         same_but_for_case(name.substr(name.size() - extension.size()), extension);
}

// Names go out to clients and into logs.
std::string stem_of(const fs::path& file) { return printable(file.stem().string()); }

// The same for every way to a file. A link to it is another file, with its own name and neighbors.
fs::path identity_of(const fs::path& file) {
  std::error_code error;
  const fs::path folder = fs::canonical(file.has_parent_path() ? file.parent_path() : ".", error);
  return error ? file : folder / file.filename();
}

}  // namespace

bool is_path(std::string_view text) {
  return ends_in_toml(text) || text.find_first_of("/\\") != text.npos;
}

Shelf::Shelf(std::string kind, std::span<const fs::path> roots) : kind_(std::move(kind)) {
  for (const fs::path& root : roots) list(root / (kind_ + 's'));
}

void Shelf::list(const fs::path& folder) {
  std::error_code error;
  fs::directory_iterator entry(folder, error);
  if (error == std::errc::no_such_file_or_directory) return;
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    // Editors and macOS leave hidden files beside the real ones.
    if (name.starts_with('.') || !ends_in_toml(name)) continue;
    fs::path& file = named_[stem_of(entry->path())];
    if (file.parent_path() == folder) {
      refuse_file(entry->path(), fmt::format("has the same name as {}; remove or rename one",
                                             file.filename().string()));
    }
    file = entry->path();
  }
  if (error) refuse_file(folder, "cannot be listed: " + error.message());
}

std::string Shelf::unknown_name(std::string_view name) const {
  Names names;
  for (const auto& [known, file] : named_) names.push_back(known);
  return fmt::format("no {} is named {} (a path would end in .toml); {}", kind_, in_quotes(name),
                     suggest(name, names));
}

fs::path Shelf::locate(std::string_view name_or_path) const {
  if (is_path(name_or_path)) return name_or_path;
  const auto found = named_.find(name_or_path);
  if (found == named_.end()) throw InputError(unknown_name(name_or_path));
  return found->second;
}

fs::path Shelf::locate(const TomlValue& name_or_path) const {
  if (!is_path(name_or_path.text())) {
    const auto found = named_.find(name_or_path.text());
    if (found == named_.end()) name_or_path.refuse(unknown_name(name_or_path.text()));
    return found->second;
  }
  fs::path file = name_or_path.path();
  std::error_code error;
  if (!index_by_path_.contains(file.native()) && !fs::exists(file, error) && !error) {
    name_or_path.refuse(fmt::format("there is no {} file {}; give a path relative to this file",
                                    kind_, printable(file.string())));
  }
  return file;
}

// A file that has a name keeps it, whichever is used first.
std::string Shelf::unique_name(const fs::path& file) {
  std::string stem = stem_of(file);
  const auto named = named_.find(stem);
  if (named != named_.end() && identity_of(named->second) == identity_of(file)) return stem;
  const int number = ++uses_by_stem_[stem] + (named == named_.end() ? 0 : 1);
  return number == 1 ? stem : fmt::format("{}/{}", stem, number);  // No stem holds a slash.
}

std::uint32_t Shelf::use(const fs::path& file, const Read& read) {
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
