#pragma once

#include <string>

#include "common/text.hpp"
#include "proto/messages.hpp"

namespace broadside {

// Returns whether reconnecting could succeed.
constexpr bool may_resume_after(v1::CloseReason reason) {
  return reason == v1::CLOSE_REASON_HELLO_TIMEOUT || reason == v1::CLOSE_REASON_TOO_SLOW ||
         reason == v1::CLOSE_REASON_SERVER_STOPPING || reason == v1::CLOSE_REASON_IDLE ||
         reason == v1::CLOSE_REASON_TOO_MANY_CONNECTIONS;
}

// Returns a label such as "too_slow".
inline std::string metric_label(v1::CloseReason reason) {
  constexpr std::string_view prefix = "CLOSE_REASON_";
  return lowered(v1::CloseReason_Name(reason).substr(prefix.size()));
}

}  // namespace broadside
