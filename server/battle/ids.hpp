#pragma once

#include <cstdint>

namespace broadside {

// Ships and shells count from 1 within their match, in the order of their making.
using ShipId = std::uint32_t;
using ShellId = std::uint32_t;

inline constexpr ShipId no_ship = 0;

}  // namespace broadside
