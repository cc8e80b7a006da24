#include "server/journal/write/resume_point.hpp"

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/records.hpp"

namespace broadside {

ResumePoint migrate_recording(Disk& disk, MatchId id, ResumePoint start) try {
  const std::string path = replays_folder.path(id);
  if (!start.is_outdated || !exists(disk, path)) return start;
  const auto open = [&] { return disk.open(path, Disk::Mode::read); };
  // An earlier attempt may have failed only after it had replaced the file.
  if (RecordStream records(open(), path); records.is_outdated()) {
    if (start.keeps_a_copy) replace_with_copy(disk, copy_path(id, start.size), *open());
    records.stop_at(start.size);
    replace_file(disk, path, [&](Disk::File& file) {
      copy_records(records, [&](std::string_view block) { file.append(block); });
    });
  }
  return {open()->size()};
} catch (const InputError& error) {
  throw DiskError(error.what());
}

}  // namespace broadside
