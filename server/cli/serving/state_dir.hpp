#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "server/journal/disk/disk.hpp"
#include "server/ops/config.hpp"

// Where a server with no `data_dir` keeps its running matches.
namespace broadside {

// It is named after the game port's address, where clients come back. None if there is a
// `data_dir`, or if the port is 0 and so will be another after a restart.
std::optional<std::filesystem::path> state_dir_for(const Config& config);

// Null, with an error in the log, if it cannot be written. Throws InputError if another server has
// it.
std::unique_ptr<Disk> open_state_dir(const std::filesystem::path& dir, const Config& config,
                                     Log& log);

}  // namespace broadside
