#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "proto/messages.hpp"

namespace broadside {

// Turns the compact messages of one connection into plain ones. docs/compact.md has the format.
// Each function throws Malformed for a message that no server would send.
class CompactDecoder {
 public:
  struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  // A message that would decode to more than `bytes_max` is malformed.
  CompactDecoder(const v1::CompactLayout& layout, std::size_t bytes_max);

  void add(const v1::CompactNames& names);
  void decode(const v1::CompactEvents& events, v1::ServerMessage& out) const;
  void decode(const v1::CompactSnapshot& snapshot, v1::Snapshot& out);

  // The two steps of decoding a snapshot. The second costs far more, and may be left out.
  void advance(const v1::CompactSnapshot& snapshot, v1::Snapshot& out);
  void add_ships(v1::Snapshot& out) const;

 private:
  // Unsigned, so that even a malformed message causes no overflow.
  struct Column {
    std::uint64_t base = 0;  // The value extrapolated back to tick 0 at the current rate.
    std::uint64_t rate = 0;
  };

  struct Ship {
    std::uint64_t id = 0;
    std::vector<Column> columns;
  };

  void correct(const v1::CompactSnapshot& snapshot);
  std::vector<Column>& columns_of(std::uint64_t ship_id);

  std::shared_ptr<const v1::CompactLayout> layout_;
  std::size_t bytes_max_;
  std::vector<std::string> names_;
  std::uint32_t tick_ = 0;
  double tick_hz_ = 0;
  std::vector<Ship> ships_;  // In order of id.
  std::size_t columns_in_all_ = 0;
};

}  // namespace broadside
