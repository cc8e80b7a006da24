#include "server/journal/disk/data_dir.hpp"

#include <algorithm>
#include <charconv>

namespace broadside {
namespace {

// Temporary files have their own folder, so that programs that watch the others never see them.
constexpr const char* temp_folder = "drafts";

// A stray file with a higher number would leave no ids for new matches.
constexpr MatchId match_id_max = 4'000'000'000;

constexpr std::size_t line_bytes_max = 64 << 20;

std::string temp_path(std::string name) {
  std::ranges::replace(name, '/', '-');
  return temp_folder + ('/' + name);
}

}  // namespace

std::string Folder::path(MatchId id) const { return name + ('/' + std::to_string(id)) + extension; }

std::map<MatchId, Disk::FileInfo> Folder::list(Disk& disk) const {
  std::map<MatchId, Disk::FileInfo> files;
  for (const Disk::FileInfo& entry : disk.list(name)) {
    std::string_view stem = entry.name;
    if (!stem.ends_with(extension)) continue;
    stem.remove_suffix(std::string_view(extension).size());
    if (const std::optional<MatchId> id = parse_match_id(stem)) files.emplace(*id, entry);
  }
  return files;
}

std::string copy_path(MatchId id, std::uint64_t size) {
  return problems_folder.name + ('/' + std::to_string(id)) + '-' + std::to_string(size) + ".bsr";
}

void remove_copies(Disk& disk, MatchId id) {
  for (const Disk::FileInfo& entry : disk.list(problems_folder.name)) {
    if (!entry.name.starts_with(std::to_string(id) + '-')) continue;
    disk.remove(problems_folder.name + ('/' + entry.name));
  }
}

bool exists(Disk& disk, const std::string& path) {
  try {
    disk.open(path, Disk::Mode::read);
    return true;
  } catch (const NoSuchFile&) {
    return false;
  }
}

void replace_file(Disk& disk, const std::string& path,
                  const std::function<void(Disk::File&)>& write) {
  const std::string temp = temp_path(path) + ".tmp";
  const std::unique_ptr<Disk::File> file = disk.open(temp, Disk::Mode::append);
  try {
    file->truncate(0);
    write(*file);
    file->sync();
    disk.rename(temp, path);
  } catch (...) {
    disk.remove(temp);
    throw;
  }
}

void replace_with_line(Disk& disk, const std::string& path, const std::string& line) {
  replace_file(disk, path, [&](Disk::File& file) { file.append(line + '\n'); });
}

void replace_with_copy(Disk& disk, const std::string& path, const Disk::File& original) {
  constexpr std::size_t piece_bytes = 1 << 20;
  replace_file(disk, path, [&](Disk::File& file) {
    for (std::uint64_t offset = 0; offset < original.size(); offset += piece_bytes) {
      file.append(original.read(offset, piece_bytes));
    }
  });
}

void remove_temp_files(Disk& disk) {
  for (const Disk::FileInfo& entry : disk.list(temp_folder)) {
    if (entry.name.ends_with(".tmp")) disk.remove(temp_path(entry.name));
  }
}

std::optional<std::string> read_line(Disk& disk, const std::string& path) {
  try {
    const std::unique_ptr<Disk::File> file = disk.open(path, Disk::Mode::read);
    std::string line = file->read(0, std::min<std::uint64_t>(file->size(), line_bytes_max));
    line.erase(line.find_last_not_of("\r\n") + 1);
    return line;
  } catch (const NoSuchFile&) {
    return std::nullopt;
  }
}

std::optional<MatchId> parse_match_id(std::string_view text) {
  MatchId id = 0;
  std::from_chars(text.data(), text.data() + text.size(), id);
  if (id == 0 || id > match_id_max || std::to_string(id) != text) return std::nullopt;
  return id;
}

}  // namespace broadside
