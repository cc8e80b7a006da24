#pragma once

#include "server/journal/archive.hpp"
#include "server/journal/header.hpp"
#include "server/journal/tape.hpp"

namespace broadside {

std::unique_ptr<Recorder> make_recorder(Workshop& workshop, Archive& archive, ContentStore& content,
                                        std::shared_ptr<const Catalog> catalog,
                                        const RecordingHeader& header, ResumePoint start = {});

}  // namespace broadside
