#pragma once

#include <string>

#include "server/battle/battle.hpp"

namespace broadside {
namespace v1 {
class Event;
}

// An event as one line with no newline, in Protobuf's JSON mapping, with the schema's own field
// names and with default values shown.
std::string event_json(const v1::Event& event);
std::string event_json(const Event& event, const Battle& battle);

}  // namespace broadside
