#pragma once

#include <stdexcept>

namespace broadside {

// Reports invalid input. The message is meant for the user, and reads "file:line: cause; fix",
// without the parts that do not apply.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace broadside
