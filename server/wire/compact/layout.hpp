#pragma once

#include <cstdint>
#include <vector>

#include "proto/messages.hpp"

// Which numbers stand for an event or a ship in the compact encoding, and how precise they are. The
// layout follows from the schema, so a new field needs no code. docs/compact.md has the format.
namespace broadside::compact {

// Fields in a list have this many slots, which its elements take in turn.
inline constexpr std::uint32_t slots_per_list = 8;

struct Precision {
  // A real number is sent as a multiple of 1 / scale, and an integer as a multiple of the scale.
  std::uint32_t scale = 1;
  // If not 0, the client extrapolates this field of a ship until it is off by this many steps.
  double tolerance_steps = 0;
  bool keeps_nonzero = false;  // Only 0 is rounded to 0, because clients test for it.
  // No number is farther from 0 than this. The default keeps differences exact in JavaScript.
  std::int64_t limit_steps = std::int64_t{1} << 50;
};

struct Field {
  v1::CompactType type = v1::COMPACT_TYPE_UNSPECIFIED;
  // For a choice, this is the descriptor of its first member.
  const google::protobuf::FieldDescriptor* descriptor = nullptr;
  Precision precision{};
  std::uint32_t slot = 0;
  std::vector<Field> fields{};
};

struct Layout {
  std::vector<Field> event;
  std::vector<Field> ship;
  std::uint32_t event_slots = 0;
  v1::CompactLayout message;  // For the welcome.
};

const Layout& layout();

}  // namespace broadside::compact
