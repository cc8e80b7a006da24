#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "server/base/encoded_event.hpp"

// Frames round events that are encoded already. Each function takes events off the front of
// `events`: up to `event_bytes_per_frame` of them, but at least one if there is any.
namespace broadside {

inline constexpr std::size_t event_bytes_per_frame = 1 << 20;

// Empty if there is no event. The number is that of the event after the last of `events`.
std::string take_batch_frame(std::span<const EventBytes>& events, std::uint64_t next_number);

std::string take_recap_frame(std::span<const EventBytes>& events, std::uint64_t next_number);

}  // namespace broadside
