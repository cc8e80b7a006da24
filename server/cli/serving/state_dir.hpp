#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "server/journal/disk/disk.hpp"
#include "server/ops/config.hpp"

// Where a server with no `data_dir` keeps its running matches.
namespace broadside {

// The directory is named after the game port's address, to which clients reconnect. Returns nothing
// if there is a `data_dir`, or if the port is 0 and so would change at a restart.
std::optional<std::filesystem::path> state_dir_for(const Config& config);

// Returns null, and logs an error, if the directory is not writable. Throws InputError if another
// server has locked it.
std::unique_ptr<Disk> open_state_dir(const std::filesystem::path& dir, const Config& config,
                                     Log& log);

}  // namespace broadside
