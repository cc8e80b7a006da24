#pragma once

#include <cstdint>

#include "server/base/environment.hpp"
#include "server/journal/disk/disk.hpp"

namespace broadside {

// Where the recording of a recovered match continues. The default is a new file.
struct ResumePoint {
  std::uint64_t size = 0;     // What follows these bytes is cut off.
  bool keeps_a_copy = false;  // The file is copied to problems/ before it is cut.
  bool is_outdated = false;   // The file has an older format, so nothing can be appended to it.
};

// Atomically replaces an outdated recording with one of the current format that ends at the resume
// point, and returns the resume point in that. It may be repeated after it throws DiskError.
ResumePoint migrate_recording(Disk& disk, MatchId id, ResumePoint start);

}  // namespace broadside
