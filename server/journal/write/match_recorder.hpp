#pragma once

#include "server/journal/format/header.hpp"
#include "server/journal/write/archive.hpp"
#include "server/journal/write/file_appender.hpp"

namespace broadside {

std::unique_ptr<Recorder> make_recorder(JournalContext& context, Archive& archive,
                                        ContentStore& content,
                                        std::shared_ptr<const Catalog> catalog,
                                        const RecordingHeader& header, ResumePoint start = {});

}  // namespace broadside
