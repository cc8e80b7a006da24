#pragma once

#include <memory>
#include <string>

#include "broadside/ids.hpp"

namespace broadside {

using EventBytes = std::shared_ptr<const std::string>;  // A v1::Event.

// An event, encoded once for all who will ever hear of it.
struct EncodedEvent {
  EventBytes bytes;
  Teams known_to = Teams::all();
  bool is_redacted = false;  // It is for those teams alone. Spectators get the whole event.
};

}  // namespace broadside
