#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace broadside {

// The indices, rising, of the alarms that are set to `now`. They are kept in `room`.
std::span<const std::uint32_t> find_due(std::span<const std::uint8_t> alarms, std::uint8_t now,
                                        std::vector<std::uint32_t>& room);

}  // namespace broadside
