#pragma once

#include <memory>
#include <string>

#include "broadside/ids.hpp"

namespace broadside {
namespace v1 {
class Event;
}

using EventBytes = std::shared_ptr<const std::string>;  // A serialized v1::Event.

// An event that is serialized once and shared by all of its recipients.
struct EncodedEvent {
  EventBytes bytes;
  Teams known_to = Teams::all();
  // A redacted event goes only to `known_to`. Spectators get the full version instead.
  bool is_redacted = false;
  // The event as a value, for bots. It is null unless they fill the seats, and is never stored.
  std::shared_ptr<const v1::Event> message{};
};

}  // namespace broadside
