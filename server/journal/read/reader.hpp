#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "broadside/commands.hpp"
#include "server/base/encoded_event.hpp"
#include "server/base/match_state.hpp"
#include "server/journal/disk/disk.hpp"
#include "server/journal/format/header.hpp"

namespace broadside {

// A recording is there, but is not what was written. It names the file, the place and the cause.
class DamagedRecording : public InputError {
 public:
  using InputError::InputError;
};

struct RecordedTick {
  std::uint32_t tick = 0;
  std::vector<Command> commands;  // The refused included. Their numbers are within limits.
  std::uint32_t digest = 0;       // Of the state that it left.
};

// It follows the ticks that it tells of.
struct RecordedFlush {
  std::uint32_t tick = 0;  // The next to run.
  double unix_s = 0;
  std::vector<EncodedEvent> events;
  std::string snapshot;      // A v1::Snapshot as spectators get it, or in most flushes empty.
  std::string checkpoint;    // For `restore_state`, or in most flushes empty.
  std::string result;        // JSON, in the flush that ends the match.
  std::string restarted_by;  // The server's version, in its first flush of a match that it rebuilt.
  bool is_save = false;      // It was sent to nobody, and is there for its checkpoint.
};

// Ticks that ran while the disk took nothing.
struct RecordingGap {
  std::uint32_t first_tick = 0;
  std::uint32_t end_tick = 0;  // The first after it.

  bool operator==(const RecordingGap&) const = default;
};

using RecordingEntry = std::variant<RecordedTick, RecordedFlush>;

// Reads a recording from start to end, finished or not, and holds one flush of it at a time. It
// needs no content. It throws DamagedRecording, or InputError for a file that it cannot read at
// all.
class RecordingReader {
 public:
  explicit RecordingReader(const std::filesystem::path& file);
  RecordingReader(std::unique_ptr<Disk::File> file, std::string name);
  RecordingReader(RecordingReader&&) noexcept;
  ~RecordingReader();

  const RecordingHeader& header() const;

  // Every tick from 0 but for gaps, and the flushes between them. None at the end, or at a torn
  // tail.
  std::optional<RecordingEntry> next();

  // The ticks that are missing just before the last entry, which is then a flush with a checkpoint.
  std::optional<RecordingGap> gap() const;

  // As the last flush left it. The match is finished once this has an ending.
  const MatchState& match_state() const;

  // Whether `next` has found that the file stops in the middle of a write.
  bool is_torn() const;

  // Goes on from a flush with a checkpoint, whose record is at this offset. Call it before `next`.
  void skip_to(std::uint64_t offset);

  // Takes the file to end at this offset, which is the end of a record.
  void stop_at(std::uint64_t offset);

  // Throws DamagedRecording, for something that the caller finds wrong with the last entry.
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
