#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Frames round events that are encoded already. However many there are, no frame holds more than
// `event_bytes_per_frame` of them, unless one event does: the rest go in further frames.
namespace broadside {

inline constexpr std::size_t event_bytes_per_frame = 1 << 20;

// No frame, if there is no event.
std::string batch_frames(std::uint64_t first_number, std::span<const std::string_view> events);

// At least one frame.
std::string recap_frames(std::uint64_t next_event_number, std::span<const std::string_view> events);

}  // namespace broadside
