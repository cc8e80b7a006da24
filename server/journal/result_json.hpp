#pragma once

#include <string>

#include "server/base/room_state.hpp"
#include "server/battle/match.hpp"
#include "server/journal/header.hpp"

namespace broadside {

// One line, as docs/recordings.md describes it. The room must have an ending.
std::string result_json(const RecordingHeader& header, const RoomState& room, const Match& match,
                        double ended_unix_s);

}  // namespace broadside
