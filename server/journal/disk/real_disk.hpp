#pragma once

#include <filesystem>
#include <memory>

#include "server/journal/disk/disk.hpp"

namespace broadside {

// Opens a server's data directory, creates it if necessary, and locks it while the Disk lives. Only
// the user can read its files. Throws DiskError if it is unusable or another server has locked it.
std::unique_ptr<Disk> open_data_dir(const std::filesystem::path& dir);

// Opens a directory for reading, and neither creates nor locks it. Paths may also be absolute.
std::unique_ptr<Disk> open_dir_read_only(const std::filesystem::path& dir);

}  // namespace broadside
