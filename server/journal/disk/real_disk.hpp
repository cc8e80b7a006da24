#pragma once

#include <filesystem>
#include <memory>

#include "server/journal/disk/disk.hpp"

namespace broadside {

// A server's data directory, made if need be, and locked for as long as the result lasts. Only the
// user can read what is written there. Throws DiskError if it is unusable or another server has it.
std::unique_ptr<Disk> open_data_dir(const std::filesystem::path& dir);

// A directory that is only to be read, so it is neither made nor locked. A path that is given to
// the result may also be absolute.
std::unique_ptr<Disk> open_dir_read_only(const std::filesystem::path& dir);

}  // namespace broadside
