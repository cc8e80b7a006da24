#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/base/environment.hpp"
#include "server/journal/disk/disk.hpp"

// What is where in a data directory. All of it may throw DiskError.
namespace broadside {

// A folder with a file for each of some matches.
struct Folder {
  const char* name;
  const char* extension;

  std::string path(MatchId id) const;
  std::map<MatchId, Disk::FileInfo> list(Disk& disk) const;  // Other files are left out.
};

inline constexpr Folder replays_folder{"replays", ".bsr"};
inline constexpr Folder results_folder{"results", ".json"};
inline constexpr Folder problems_folder{"problems", ".txt"};  // Why a match was not rebuilt.
inline constexpr Folder unsent_folder{"unsent", ".json"};     // Results that wait for results.url.

// Where a recording is kept as it was, when recovery cuts it to this size.
std::string copy_path(MatchId id, std::uint64_t size);
void remove_copies(Disk& disk, MatchId id);

bool exists(Disk& disk, const std::string& path);

// Whatever happens, the path has either all of the old bytes or all of the new.
void replace_file(Disk& disk, const std::string& path,
                  const std::function<void(Disk::File&)>& write);
void replace_with_line(Disk& disk, const std::string& path, const std::string& line);
void replace_with_copy(Disk& disk, const std::string& path, const Disk::File& original);

// What `replace_file` was writing when a server died.
void remove_temp_files(Disk& disk);

// With no newline. None if there is no such file.
std::optional<std::string> read_line(Disk& disk, const std::string& path);

// The match that a text names, if it is an id as we write them.
std::optional<MatchId> parse_match_id(std::string_view text);

}  // namespace broadside
