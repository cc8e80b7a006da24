#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/base/environment.hpp"
#include "server/journal/disk/disk.hpp"

// The layout of a data directory. Every function that takes a disk may throw DiskError.
namespace broadside {

// A folder whose files are named by match id.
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

// The path of the copy that is kept when recovery cuts a recording to this size.
std::string copy_path(MatchId id, std::uint64_t size);
void remove_copies(Disk& disk, MatchId id);

bool exists(Disk& disk, const std::string& path);

// Each replaces a file atomically: after any crash, it has all the old bytes or all the new.
void replace_file(Disk& disk, const std::string& path,
                  const std::function<void(Disk::File&)>& write);
void replace_with_line(Disk& disk, const std::string& path, const std::string& line);
void replace_with_copy(Disk& disk, const std::string& path, const Disk::File& original);

// Deletes the temporary files that `replace_file` left when a server died.
void remove_temp_files(Disk& disk);

// Returns a file's text without its final newline, or none if the file does not exist.
std::optional<std::string> read_line(Disk& disk, const std::string& path);

// Parses a match id. It accepts only the form that the server writes.
std::optional<MatchId> parse_match_id(std::string_view text);

}  // namespace broadside
