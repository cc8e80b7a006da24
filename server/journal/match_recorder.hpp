#pragma once

#include "server/journal/archive.hpp"
#include "server/journal/header.hpp"

namespace broadside {

// It goes on after the first `size` bytes of the match's file, or at 0 begins it.
std::unique_ptr<Recorder> make_recorder(Workshop& workshop, Archive& archive,
                                        RecordingHeader header, std::uint64_t size);

}  // namespace broadside
