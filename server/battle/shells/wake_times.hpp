#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace broadside {

// Returns the ascending indices of the wake times that equal `now`. They are kept in `storage`.
std::span<const std::uint32_t> find_due(std::span<const std::uint8_t> wake_times, std::uint8_t now,
                                        std::vector<std::uint32_t>& storage);

}  // namespace broadside
