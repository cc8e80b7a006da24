#pragma once

#include <stdexcept>

namespace broadside {

// Something that a user gave us cannot be used. The message is for that user, and reads
// "file:line: the cause; the cure", with as much of that as there is.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace broadside
