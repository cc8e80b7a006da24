#pragma once

#include <string>

#include "broadside/input_error.hpp"

namespace broadside {

// Stored bytes are not what a server would write. Whoever catches it adds the file and the place.
class Malformed : public InputError {
 public:
  using InputError::InputError;
};

// `what` completes "... is wrong".
inline void require(bool holds, const char* what) {
  if (!holds) throw Malformed(std::string(what) + " is wrong");
}

}  // namespace broadside
