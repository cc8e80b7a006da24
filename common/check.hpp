#pragma once

namespace broadside {

[[noreturn]] void check_failed(const char* condition, const char* file, int line);

}  // namespace broadside

// Asserts an internal invariant, in every build. Bad input gets an InputError instead.
#define BROADSIDE_CHECK(condition) \
  ((condition) ? void() : ::broadside::check_failed(#condition, __FILE__, __LINE__))
