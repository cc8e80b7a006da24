#pragma once

namespace broadside {

[[noreturn]] void check_failed(const char* condition, const char* file, int line);

}  // namespace broadside

// Asserts something of our own making, in every build. A user's mistake is refused, never checked.
#define BROADSIDE_CHECK(condition) \
  ((condition) ? void() : ::broadside::check_failed(#condition, __FILE__, __LINE__))
