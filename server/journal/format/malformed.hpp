#pragma once

#include <string>

#include "broadside/input_error.hpp"

namespace broadside {

// Stored bytes are invalid. The code that catches it adds the file and the offset to the message.
class Malformed : public InputError {
 public:
  using InputError::InputError;
};

// `what` completes "... is wrong".
inline void require(bool holds, const char* what) {
  if (!holds) throw Malformed(std::string(what) + " is wrong");
}

}  // namespace broadside
