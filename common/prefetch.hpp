#pragma once

#include <cstddef>

namespace broadside {

// Starts to load an object, or its first bytes, into the cache.
template <class Object>
[[gnu::always_inline]] inline void prefetch(const Object& object,
                                            std::size_t bytes = sizeof(Object)) {
  constexpr std::size_t line_bytes = 64;
  const char* const first = reinterpret_cast<const char*>(&object);
  for (std::size_t at = 0; at < bytes; at += line_bytes) __builtin_prefetch(first + at);
  __builtin_prefetch(first + bytes - 1);
}

}  // namespace broadside
