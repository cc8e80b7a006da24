#pragma once

#include <cstdint>

#include <broadside/v1/broadside.pb.h>

namespace broadside {

// Raised only by a change that an older client could not skip over.
inline constexpr std::uint32_t protocol_version = 1;

}  // namespace broadside
