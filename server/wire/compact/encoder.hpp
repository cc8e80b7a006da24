#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/base/encoded_event.hpp"
#include "server/wire/compact/rows.hpp"

namespace broadside::compact {

// Makes the compact frames of one audience. It is given only what that audience may know, so its
// names and rates reveal nothing more.
class Encoder {
 public:
  explicit Encoder(double tick_hz) : tick_hz_(tick_hz) {}

  // `number` is that of a batch's first event, or of the event that follows a recap.
  std::string events_frame(std::span<const EventBytes> events, std::uint64_t number, bool is_recap);

  // Returns the frame for clients that have had the previous snapshot.
  std::string snapshot_frame(const v1::Snapshot& snapshot);

  // Returns the last snapshot for any other client. Both frames decode to the same.
  std::string keyframe() const;

  // Returns the frame for a client that has the first `known` names.
  std::string names_frame(std::size_t known) const;
  const NameTable& names() const { return names_; }

 private:
  // One number of a ship. The client has the same value and rate.
  struct Column {
    std::int64_t value = 0;
    std::int64_t rate = 0;
    double exact_steps = 0;  // At the last snapshot.
  };

  void correct(std::uint32_t ship_id, std::uint32_t tick, v1::CompactSnapshot& out);

  const double tick_hz_;
  NameTable names_;
  std::uint32_t tick_ = 0;
  std::map<std::uint32_t, std::vector<Column>> ships_;
  std::vector<Cell> row_;
};

}  // namespace broadside::compact
