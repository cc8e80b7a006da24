#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "server/journal/format/records.hpp"
#include "server/journal/schema/codec.hpp"

namespace broadside {

// Ticks that are missing because writes failed while they ran.
struct RecordingGap {
  std::uint32_t first_tick = 0;
  std::uint32_t end_tick = 0;  // The first tick after the gap.

  bool operator==(const RecordingGap&) const = default;
};

// Reads a recording from start to end, finished or not, and holds one flush of it at a time. It
// needs no content. It throws DamagedRecording, or InputError for a file that it cannot read at
// all.
class RecordingReader {
 public:
  explicit RecordingReader(const std::filesystem::path& file);
  RecordingReader(std::unique_ptr<Disk::File> file, std::string name);

  const RecordingHeader& header() const { return header_; }

  // Returns every tick from 0, except in gaps, and the flushes between them. Returns none at the
  // end or at a torn tail.
  std::optional<RecordingEntry> next();

  // The ticks that are missing just before the last entry, which is then a flush with a checkpoint.
  std::optional<RecordingGap> gap() const { return gap_; }

  // The state after the last flush. The match is finished when this has an ending.
  const MatchState& match_state() const { return match_state_; }

  // Whether `next` has found that the file stops in the middle of a write.
  bool is_torn() const { return records_.is_torn(); }

  // Throws InputError if the header or an entry so far had a command or a value that only a newer
  // version knows. Such a recording can be shown, but must not be simulated.
  void require_known_values() const;

  // Skips to the checkpoint whose record is at this offset. Call it before `next`.
  void skip_to(std::uint64_t offset);

  // Treats this offset, which must be the end of a record, as the end of the file.
  void stop_at(std::uint64_t offset) { records_.stop_at(offset); }

  // Throws DamagedRecording for a fault that the caller has found in the last entry.
  [[noreturn]] void refuse(std::string_view cause) const { records_.refuse(cause); }

 private:
  template <class Value>
  Value take(Decoded<Value> decoded);
  RecordedTick read_tick();
  RecordedFlush read_flush(const Record& record);

  RecordStream records_;
  RecordingHeader header_;
  MatchState match_state_;
  std::optional<RecordingGap> gap_;
  std::optional<std::uint32_t> next_tick_ = 0;  // None after a skip.
  std::vector<RecordedTick> ticks_;             // Those of the last record of ticks.
  std::size_t ticks_taken_ = 0;
  std::vector<EncodedEvent> events_;  // Those that were recorded ahead of their flush.
  bool has_unknown_value_ = false;
};

}  // namespace broadside
