#pragma once

#include <string>

#include "server/battle/battle.hpp"

namespace broadside {
namespace v1 {
class Event;
}

// Formats an event as one line with no newline. It uses Protobuf's JSON mapping, with the schema's
// field names, and prints default values.
std::string event_json(const v1::Event& event);
std::string event_json(const Event& event, const Battle& battle);

}  // namespace broadside
