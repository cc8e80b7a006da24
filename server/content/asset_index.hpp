#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Whether a reference to a ship, a shell or a map is a file path rather than a name. The path of a
// shell in a spreadsheet is FILE.csv/NAME.
bool is_path(std::string_view text);

// `extension` includes its dot. Case is ignored.
bool has_extension(const std::filesystem::path& file, std::string_view extension);

// The folders in `root` that have this name, in any case.
std::vector<std::filesystem::path> folders_named(std::string_view name,
                                                 const std::filesystem::path& root);

struct CaseInsensitiveLess {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const;
};

// Indexes the files of one kind of content, such as ships, by name, and tracks which are loaded.
class AssetIndex {
 public:
  using Read = std::function<void(std::string name)>;
  using FilesByName = std::map<std::string, std::filesystem::path, CaseInsensitiveLess>;

  // `kind` is "ship" for the folders called ships/. A later root replaces an earlier one's files,
  // and the name keeps its earlier spelling.
  AssetIndex(std::string kind, std::span<const std::filesystem::path> roots);

  const FilesByName& named() const { return named_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  // The name by which --set knows a file.
  static std::string name_of(const std::filesystem::path& file);

  // Resolves a name or a path to a file. Throws InputError if there is none.
  std::filesystem::path locate(std::string_view name_or_path) const;
  std::filesystem::path locate(const TomlValue& name_or_path) const;

  // Returns the file's index among the loaded files. On first use it calls `read` with a unique
  // name: the file's stem, with a number added if that is taken.
  std::uint32_t use(const std::filesystem::path& file, const Read& read);

  const std::filesystem::path& file(std::uint32_t index) const { return used_[index]; }

 private:
  void add_sheet(const std::filesystem::path& sheet, FilesByName& files);
  std::string unknown_name(std::string_view name) const;
  std::string unique_name(const std::filesystem::path& file);

  std::string kind_;
  FilesByName named_;
  std::vector<std::string> warnings_;
  std::vector<std::filesystem::path> used_;
  std::map<std::string, std::uint32_t> index_by_path_;  // Has an entry for each spelling of a path.
  std::map<std::string, int> uses_by_stem_;
};

}  // namespace broadside
