#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "server/base/encoded_event.hpp"

// Builds frames from events that are already serialized. Each function removes up to
// `event_bytes_per_frame` from the front of `events`, and at least one event if there is any.
namespace broadside {

inline constexpr std::size_t event_bytes_per_frame = 1 << 20;

// Returns an empty string if there is no event. `next_number` follows the last of `events`.
std::string take_batch_frame(std::span<const EventBytes>& events, std::uint64_t next_number);

std::string take_recap_frame(std::span<const EventBytes>& events, std::uint64_t next_number);

}  // namespace broadside
