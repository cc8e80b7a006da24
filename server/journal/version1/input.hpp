#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include <storage.pb.h>

#include "server/journal/format/malformed.hpp"

namespace broadside::version1 {

static_assert(std::endian::native == std::endian::little);

// The values of version 1, which has no tags: each field is known by its position. A double is its
// 8 bytes. A text or a list is its length and its items, and an optional is a flag and its value.
// Whole numbers are varints, but in a checkpoint they have a fixed size.
class Input {
 public:
  explicit Input(std::string_view bytes) : bytes_(bytes) {}

  bool is_at_end() const { return bytes_.empty(); }
  void require_end() const { require(is_at_end(), "a length"); }

  template <class Number>
  Number fixed() {
    Number number = 0;
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  }

  std::uint64_t varint64(std::uint64_t max = UINT64_MAX) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    require(value <= max, "a whole number");
    return value;
  }

  std::uint32_t varint() { return static_cast<std::uint32_t>(varint64(UINT32_MAX)); }
  bool flag() { return varint64(1) == 1; }
  double number() { return fixed<double>(); }
  std::string text() { return std::string(take(varint64())); }

  // The schema's enums have the numbers of version 1, and `last` is the highest that it had.
  template <class Enum>
  Enum choice(Enum last) {
    return static_cast<Enum>(varint64(static_cast<std::uint64_t>(last)));
  }

 private:
  std::string_view take(std::uint64_t count) {
    require(count <= bytes_.size(), "a length");
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  std::string_view bytes_;
};

inline void read(Input& in, stored::Vec3& out) {
  out.set_x(in.number());
  out.set_y(in.number());
  out.set_z(in.number());
}

inline void read(Input& in, stored::Pose& out) {
  read(in, *out.mutable_position_m());
  out.set_yaw_rad(in.number());
  out.set_pitch_rad(in.number());
  out.set_roll_rad(in.number());
}

inline void read(Input& in, stored::Drift& out) {
  read(in, *out.mutable_velocity_mps());
  out.set_yaw_rate_rad_per_s(in.number());
}

// The list grows item by item, so a false length runs out of bytes before it runs out of memory.
void read_list(Input& in, std::uint32_t length, auto& list) {
  for (; length > 0; --length) read(in, *list.Add());
}

void read_list(Input& in, auto& list) { read_list(in, in.varint(), list); }

}  // namespace broadside::version1
