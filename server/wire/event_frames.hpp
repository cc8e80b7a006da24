#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "server/base/encoded_event.hpp"

// Builds plain frames from events that are already serialized.
namespace broadside {

inline constexpr std::size_t event_bytes_per_frame = 1 << 20;

// Returns how many of the first events go into one frame: at least one, if there is any.
std::size_t events_in_frame(std::span<const EventBytes> events);

// `number` is that of a batch's first event, or of the event that follows a recap.
std::string events_frame(std::span<const EventBytes> events, std::uint64_t number, bool is_recap);

}  // namespace broadside
